name: Fresh Practice starts another seed, unaided
game: shogi
covers: [shogi-practice.fresh.seed, shogi-practice.seed.url]
practice: {seed: 5}
steps:
  - decide: 3
  - fresh
  - decide: 2
  - fresh
  - decide
