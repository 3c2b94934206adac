name: A move that stalemates has no mark
game: chess
covers: [chess.san.check]
start: 7k/8/6K1/5Q2/8/8/8/8 w - - 0 1
steps:
  - san: {f5f7: Qf7, f5f8: Qf8#, f5e5: Qe5+}
  - play: Qf7
