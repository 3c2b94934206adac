name: Counters go on from the values given, and a promotion resets the clock
game: chess
covers: [chess.fen.halfmove, chess.fen.fullmove]
start: {fen: 4k3/P7/8/8/8/8/8/4K3 b - - 61 255}
steps:
  - play: Kd7
  - expect:
      fen: 8/P2k4/8/8/8/8/8/4K3 w - - 62 256
  - play: a8=Q
  - expect:
      fen: Q7/3k4/8/8/8/8/8/4K3 b - - 0 256
