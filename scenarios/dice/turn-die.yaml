name: Each micro-move needs a die of its piece
game: dice
covers: [dice.turn.die]
steps:
  - roll: PNN
  - reject: {move: [e2e4 d2d4 g1f3, e2e4 f1c4 g1f3, g1f3 b1c3 f3e5], because: dice.turn.die}
  - play: e2e4 g1f3 b1c3
