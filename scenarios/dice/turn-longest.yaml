name: The first move must free another die if any can
game: dice
covers: [dice.turn.longest]
steps:
  - roll: PRQ
  - reject: {move: [b2b3, f2f4, e2e4, a2a4], because: dice.turn.longest}
  - play: e2e4 d1h5
