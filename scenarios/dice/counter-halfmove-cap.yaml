name: The halfmove clock stops at 127
game: dice
covers: [dice.counter.halfmove]
start: {fen: 4k3/8/8/8/8/8/8/4K3 w - - 126 90 KKK}
steps:
  - play: e1e2 e2e3 e3e4
  - expect:
      fen: 4k3/8/8/8/4K3/8/8/8 b - - 127 90
