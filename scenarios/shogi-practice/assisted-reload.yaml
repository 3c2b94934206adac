name: The Assisted mark survives a reload
game: shogi
covers: [shogi-practice.assisted.stays]
practice: {seed: 9}
steps:
  - decide
  - hint
  - reload
  - decide
