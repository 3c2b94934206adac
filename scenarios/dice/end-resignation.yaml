name: A player who resigns loses, and no turn follows
game: dice
covers: [dice.end.resignation, dice.end.final]
steps:
  - roll: PPP
  - resign: white
  - expect:
      outcome: {winner: black, reason: resignation}
  - reject: {move: e2e3 d2d3 c2c3, because: dice.end.final}
