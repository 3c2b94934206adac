name: SAN is written for castling
game: chess
covers: [chess.san.castling]
start: r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1
steps:
  - san: {e1g1: O-O, e1c1: O-O-O}
  - play: a3
  - san: {e8g8: O-O, e8c8: O-O-O}
  - play: O-O-O
