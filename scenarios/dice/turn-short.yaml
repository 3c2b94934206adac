name: Dice that no order can spend are left over
game: dice
covers: [dice.turn.short]
steps:
  - roll: NQK
  - expect:
      legal: [b1a3, b1c3, g1f3, g1h3]
  - play: g1f3
