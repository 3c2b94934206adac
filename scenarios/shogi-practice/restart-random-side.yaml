name: Restart keeps a seeded-random side
game: shogi
covers: [shogi-practice.restart.opening]
practice: {seed: 8, side: random}
steps:
  - decide
  - restart
  - decide
  - restart
  - decide
  - restart
  - decide
  - restart
  - decide
  - restart
  - decide
  - restart
