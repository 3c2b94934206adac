name: The 5,000th turn draws
game: dice
covers: [dice.end.turns]
start: {fen: 4k3/8/8/8/8/8/8/4K3 w - - 0 2500 PPK}
steps:
  - play: e1e2
  - expect:
      outcome: none
  - roll: PPK
  - play: e8e7
  - expect:
      outcome: {winner: null, reason: turn_limit}
