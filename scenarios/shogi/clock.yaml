name: The mover's clock runs, and a fallen flag loses
game: shogi
covers: [shogi.clock.mover, shogi.clock.flag]
clock: 3m
steps:
  - wait: 5s
  - play: 7g7f
  - wait: 20s
  - expect:
      clocks: {black: 2m55s, white: 2m40s}
  - wait: 2m41s
  - expect:
      outcome: {winner: black, reason: timeout}
