name: A pinned piece still guards squares against the king (White)
game: chess
covers: [chess.check.direct, chess.check.king-step]
start: {fen: 4k3/4n3/8/8/5K2/8/8/4R3 w - - 0 1}
steps:
  - reject: {move: f4f5, because: chess.check.king-step}
  - expect:
      includes: [f4g5]
