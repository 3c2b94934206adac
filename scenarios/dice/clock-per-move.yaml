name: Each turn has a fresh budget, and nothing is carried over
game: dice
covers: [dice.clock.per-move]
clock: 30s/move
steps:
  - roll: PPP
  - wait: 20s
  - play: e2e3 d2d3 c2c3
  - expect:
      clocks: {white: 30s, black: 30s}
  - roll: PPP
  - play: e7e6 d7d6 c7c6
  - roll: PPP
  - wait: 29s
  - expect:
      outcome: none
  - wait: 1s
  - expect:
      outcome: {winner: black, reason: timeout}
