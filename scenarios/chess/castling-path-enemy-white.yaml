name: An enemy between king and rook prevents castling (White)
game: chess
covers: [chess.castling.path]
start: {fen: 4k3/8/8/8/8/8/8/Rn2K1bR w KQ - 0 1}
steps:
  - reject: {move: [e1c1, e1g1], because: chess.castling.path}
