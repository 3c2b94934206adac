name: SAN is read for castling
game: chess
covers: [chess.san.read]
start: r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1
steps:
  - parse: {O-O: e1g1, O-O-O: e1c1}
  - play: a3
  - parse: {O-O: e8g8, O-O-O: e8c8}
  - play: O-O-O
