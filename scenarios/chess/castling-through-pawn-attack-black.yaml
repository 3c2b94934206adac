name: A pawn's attack on an empty square prevents castling across it (Black)
game: chess
covers: [chess.castling.through-check]
start: {fen: r3k2r/4P3/8/8/8/8/8/4K3 b kq - 0 1}
steps:
  - reject: {move: [e8c8, e8g8], because: chess.castling.through-check}
