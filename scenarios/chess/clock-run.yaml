name: Only the clock of the side to move runs
game: chess
covers: [chess.clock.run]
clock: 5m
steps:
  - play: e4
  - wait: 3s
  - play: e5
  - wait: 2s
  - expect:
      clocks: {white: 4m58s, black: 4m57s}
  - reject: e4e5
  - wait: 1s
  - play: Nf3
  - expect:
      clocks: {white: 4m57s, black: 4m57s}
