name: A pinned piece still guards squares against the king (Black)
game: chess
covers: [chess.check.direct, chess.check.king-step]
start: {fen: 4r3/8/8/5k2/8/8/4N3/4K3 b - - 0 1}
steps:
  - reject: {move: f5f4, because: chess.check.king-step}
  - expect:
      includes: [f5g4]
