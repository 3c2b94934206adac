name: A second rook between king and rook prevents castling (Black)
game: chess
covers: [chess.castling.path]
start: r2rkr1r/8/8/8/8/8/8/4K3 b kq - 0 1
steps:
  - reject: {move: [e8c8, e8g8], because: chess.castling.path}
