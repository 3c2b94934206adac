name: A king may not castle long across an attacked square (Black)
game: chess
covers: [chess.castling.through-check]
start: {fen: r3k2r/8/8/8/8/8/8/3RK3 b kq - 0 1}
steps:
  - reject: {move: e8c8, because: chess.castling.through-check}
  - expect:
      includes: [e8g8]
