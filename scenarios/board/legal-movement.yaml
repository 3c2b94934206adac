name: A piece set down where it cannot go has not moved
game: chess
covers: [openchess.legal.movement]
steps:
  - play: e4 e5
  - reject: [g1g3, c1e3, e4d5, a2a5, d1d3, e1e3]
  - play: a3 a6
  - reject: a3a5
  - play: Nf3
