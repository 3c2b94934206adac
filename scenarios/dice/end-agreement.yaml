name: An accepted offer draws
game: dice
covers: [dice.end.agreement]
steps:
  - roll: PPP
  - play: e2e3 d2d3 c2c3
  - roll: PPP
  - offer-draw: white
  - accept-draw: black
  - expect:
      outcome: {winner: null, reason: agreement}
