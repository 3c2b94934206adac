name: An increment is added after each move
game: chess
covers: [chess.clock.run]
clock: 3m+2s
steps:
  - wait: 5s
  - play: e4
  - expect:
      clocks: {white: 2m57s, black: 3m}
  - play: e5
  - expect:
      clocks: {white: 2m57s, black: 3m2s}
