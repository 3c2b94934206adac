name: Hint is for the player when they are White
game: shogi
covers: [shogi-practice.hint.legal, shogi-practice.hint.assisted]
practice: {seed: 9, side: white, level: hard}
steps:
  - hint
  - decide: 5
  - hint
