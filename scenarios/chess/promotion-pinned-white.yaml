name: A pinned pawn promotes only by taking the piece that pins it (White)
game: chess
covers: [chess.promotion.choice, chess.check.pin]
start: {fen: 3b3k/4P3/8/6K1/8/8/8/8 w - - 0 1}
steps:
  - reject: {move: [e7e8q, e7e8n], because: chess.check.pin}
  - expect:
      includes: [e7d8q, e7d8r, e7d8b, e7d8n]
