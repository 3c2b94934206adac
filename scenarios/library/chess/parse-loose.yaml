name: SAN as people write it is read
game: chess
covers: [chess.san.read-loose]
start: 6k1/1P6/8/8/8/8/6PP/R3K2R w KQ - 0 1
steps:
  - parse: {0-0: e1g1, 0-0-0: e1c1, b8Q: b7b8q, Ra8: a1a8, Rhg1: h1g1, Rh1g1: h1g1}
  - play: O-O
