name: Fresh Practice clears the Assisted mark
game: shogi
covers: [shogi-practice.assisted.unaided]
practice: {seed: 5}
steps:
  - hint
  - fresh
