name: The same seed and moves give the same game, in another process too
game: shogi
covers: [shogi-practice.seed.reproducible]
steps:
  - practice: {seed: 2024, side: random, level: easy}
  - decide: 12
  - practice: {seed: 2024, side: random, level: easy, new-process: true}
  - decide: 12
  - practice: {seed: 2024, side: random, level: standard}
  - decide: 12
  - practice: {seed: 2024, side: random, level: standard, new-process: true}
  - decide: 12
  - practice: {seed: 2024, side: random, level: hard}
  - decide: 12
  - practice: {seed: 2024, side: random, level: hard, new-process: true}
  - decide: 12
