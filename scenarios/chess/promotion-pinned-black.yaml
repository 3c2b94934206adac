name: A pinned pawn promotes only by taking the piece that pins it (Black)
game: chess
covers: [chess.promotion.choice, chess.check.pin]
start: {fen: 8/8/8/8/6k1/8/4p3/3B3K b - - 0 1}
steps:
  - reject: {move: [e2e1q, e2e1n], because: chess.check.pin}
  - expect:
      includes: [e2d1q, e2d1r, e2d1b, e2d1n]
