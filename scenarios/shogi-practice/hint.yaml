name: Hint suggests a legal move, plays nothing, and marks the game
game: shogi
covers: [shogi-practice.hint.legal, shogi-practice.hint.unchanged, shogi-practice.hint.assisted, shogi-practice.assisted.stays]
practice: {seed: 9}
steps:
  - hint
  - decide: 10
  - hint
  - decide: 10
  - hint
