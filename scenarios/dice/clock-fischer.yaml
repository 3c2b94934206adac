name: An increment follows a played turn, and not a pass
game: dice
covers: [dice.clock.fischer]
clock: 5m+3s
steps:
  - roll: PPP
  - wait: 5s
  - play: e2e3 d2d3 c2c3
  - roll: BRQ
  - play: pass
  - expect:
      clocks: {white: 4m58s, black: 5m}
