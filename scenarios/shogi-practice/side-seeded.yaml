name: A seeded-random side follows the seed
game: shogi
covers: [shogi-practice.side.seeded]
steps:
  - practice: {seed: 1, side: random}
  - practice: {seed: 2, side: random}
  - practice: {seed: 3, side: random}
  - practice: {seed: 4, side: random}
  - practice: {seed: 5, side: random}
  - practice: {seed: 6, side: random}
  - practice: {seed: 7, side: random}
  - practice: {seed: 8, side: random}
  - practice: {seed: 9, side: random}
  - practice: {seed: 10, side: random}
  - practice: {seed: 11, side: random}
  - practice: {seed: 12, side: random}
  - practice: {seed: 13, side: random}
  - practice: {seed: 14, side: random}
  - practice: {seed: 15, side: random}
  - practice: {seed: 16, side: random}
  - practice: {seed: 17, side: random}
  - practice: {seed: 18, side: random}
  - practice: {seed: 19, side: random}
  - practice: {seed: 20, side: random}
  - practice: {seed: 21, side: random}
  - practice: {seed: 22, side: random}
  - practice: {seed: 23, side: random}
  - practice: {seed: 24, side: random}
  - practice: {seed: 1, side: random}
  - practice: {seed: 2, side: random}
  - practice: {seed: 3, side: random}
  - practice: {seed: 4, side: random}
  - practice: {seed: 5, side: random}
  - practice: {seed: 6, side: random}
  - practice: {seed: 7, side: random}
  - practice: {seed: 8, side: random}
  - practice: {seed: 9, side: random}
  - practice: {seed: 10, side: random}
  - practice: {seed: 11, side: random}
  - practice: {seed: 12, side: random}
