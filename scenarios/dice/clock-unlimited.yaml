name: With no clock, a turn may last just under 120 seconds
game: dice
covers: [dice.clock.unlimited]
steps:
  - roll: PPP
  - wait: 119s
  - play: e2e3 d2d3 c2c3
  - roll: PPP
  - wait: 119s
  - expect:
      outcome: none
  - wait: 1s
  - expect:
      outcome: {winner: white, reason: timeout}
