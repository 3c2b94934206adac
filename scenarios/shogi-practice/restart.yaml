name: Restart rebuilds the same opening, and the same game follows
game: shogi
covers: [shogi-practice.restart.opening, shogi-practice.restart.assisted, shogi-practice.seed.reproducible]
practice: {seed: 8, side: white, level: easy}
steps:
  - decide: 8
  - restart
  - expect:
      practice: {plies: 1}
  - decide: 8
