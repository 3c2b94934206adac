name: Undo restores captures, promotions and hands
game: shogi
covers: [shogi-practice.undo.exact]
practice: {seed: 4, level: hard}
steps:
  - decide: 12
  - decide
  - undo
  - decide: 2
  - decide
  - undo
  - decide: 2
  - decide
  - undo
  - decide: 2
  - decide
  - undo
  - decide: 2
  - decide
  - undo
  - decide: 2
  - decide
  - undo
  - decide: 2
  - decide
  - undo
  - decide: 2
  - decide
  - undo
  - decide: 2
  - undo
