name: Dice are spent in any order, and each order is a turn
game: dice
covers: [dice.turn.any-order, dice.notation.uci]
steps:
  - roll: PNB
  - expect:
      includes: [e2e3 g1f3 f1e2, g1f3 e2e3 f1e2, e2e3 f1e2 g1f3]
  - play: e2e3 f1e2 g1f3
