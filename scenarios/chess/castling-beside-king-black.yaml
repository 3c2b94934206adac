name: A king may not castle next to the other king (Black)
game: chess
covers: [chess.castling.into-check]
start: {fen: r3k2r/1K6/8/8/8/8/8/8 b kq - 0 1}
steps:
  - reject: {move: e8c8, because: chess.castling.into-check}
  - expect:
      includes: [e8g8]
