name: Castling through check and a promotion to a king are refused
game: chess
covers: [chess.san.read-illegal]
start: 5r2/1P4k1/8/8/8/8/7P/R3K2R w KQ - 0 1
steps:
  - parse: {O-O: illegal, O-O-O: e1c1, b8=K: illegal, b8=P: illegal, h3=Q: illegal}
  - play: O-O-O
