name: A promoted piece moves on with its own die
game: dice
covers: [dice.promotion.moves-on]
steps:
  - roll: PPP
  - play: a2a4 a4a5 a5a6
  - roll: BRQ
  - play: pass
  - roll: PPQ
  - play: a6b7 b7a8q a8e4
