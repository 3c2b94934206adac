name: The longest turn is settled once, not after each move
game: dice
covers: [dice.turn.longest]
steps:
  - roll: PBQ
  # After b2b3 only the bishop is free, so that line spends two dice where e2e3 spends three.
  - reject: {move: [b2b3 c1b2, c2c3 d1a4, e2e3 f1e2], because: dice.turn.longest}
  - play: e2e3 f1d3 d1e2
