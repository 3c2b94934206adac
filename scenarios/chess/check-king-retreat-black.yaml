name: The king may not retreat along the line of the check, nor touch the other king (Black)
game: chess
covers: [chess.check.king-step]
start: {fen: 8/8/8/R3k3/8/4K3/8/8 b - - 0 1}
steps:
  - reject: {move: [e5f5, e5d5, e5e4, e5d4, e5f4], because: chess.check.king-step}
  - expect:
      legal: [e5d6, e5e6, e5f6]
