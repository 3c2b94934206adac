name: Undo does not take the Assisted mark back
game: shogi
covers: [shogi-practice.assisted.stays]
practice: {seed: 9}
steps:
  - decide
  - hint
  - undo
  - decide
