name: One bank a side, which loses at zero
game: dice
covers: [dice.clock.run, dice.end.timeout]
clock: 1m
steps:
  - roll: PPP
  - wait: 5s
  - play: e2e3 d2d3 c2c3
  - roll: PPP
  - expect:
      clocks: {white: 55s, black: 1m}
  - wait: 1m
  - expect:
      clocks: {white: 55s, black: 0s}
      outcome: {winner: white, reason: timeout}
