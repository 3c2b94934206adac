name: SAN is written for three like pieces, one of which needs its whole square
game: chess
covers: [chess.san.disambiguation]
start: 8/k7/8/8/4Q2Q/8/8/K6Q w - - 0 1
steps:
  - san: {h4e1: Qh4e1, e4e1: Qee1, h1e1: Q1e1, h4h2: Q4h2, h1h2: Q1h2}
  - play: Qh4e1
