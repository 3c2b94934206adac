name: Running out of time loses even to a bare king
game: dice
covers: [dice.end.timeout]
clock: 1m
start: {fen: 4k3/8/8/8/8/8/8/Q3K3 w - - 0 1 QQQ}
steps:
  - wait: 1m
  - expect:
      outcome: {winner: black, reason: timeout}
