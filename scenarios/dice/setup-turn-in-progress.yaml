name: One or two dice are played by the same rules
game: dice
covers: [dice.setup.dfen]
start: {fen: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 N}
steps:
  - expect:
      legal: [b1a3, b1c3, g1f3, g1h3]
