name: The king may not retreat along the line of the check, nor touch the other king (White)
game: chess
covers: [chess.check.king-step]
start: {fen: 8/8/4k3/8/r3K3/8/8/8 w - - 0 1}
steps:
  - reject: {move: [e4f4, e4d4, e4e5, e4d5, e4f5], because: chess.check.king-step}
  - expect:
      legal: [e4d3, e4e3, e4f3]
