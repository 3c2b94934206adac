name: Only a promotion names a piece
game: dice
covers: [dice.notation.suffix]
steps:
  - roll: PKK
  - reject: {move: e2e4q e1e2 e2e3, because: dice.notation.suffix}
