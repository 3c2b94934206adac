name: A second rook between king and rook prevents castling (White)
game: chess
covers: [chess.castling.path]
start: 4k3/8/8/8/8/8/8/RR2K1RR w KQ - 0 1
steps:
  - reject: {move: [e1c1, e1g1], because: chess.castling.path}
