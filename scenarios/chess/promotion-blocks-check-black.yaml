name: A promotion may block a check (Black)
game: chess
covers: [chess.promotion.choice, chess.check.evade]
start: {fen: 7K/8/8/8/8/8/3p1p2/k6R b - - 0 1}
steps:
  - expect:
      legal: [a1a2, a1b2, d2d1q, d2d1r, d2d1b, d2d1n, f2f1q, f2f1r, f2f1b, f2f1n]
