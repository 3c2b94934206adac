name: SAN is read for three like pieces, one of which needs its whole square
game: chess
covers: [chess.san.read-disambiguation]
start: 8/k7/8/8/4Q2Q/8/8/K6Q w - - 0 1
steps:
  - parse: {Qh4e1: h4e1, Qee1: e4e1, Q1e1: h1e1, Q4h2: h4h2, Q1h2: h1h2}
  - play: Qh4e1
