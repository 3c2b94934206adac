name: Two kings alone play on
game: dice
covers: [dice.end.only]
start: {fen: 4k3/8/8/8/8/8/4r3/4K3 w - - 0 1 PPK}
steps:
  - play: e1e2
  - expect:
      outcome: none
