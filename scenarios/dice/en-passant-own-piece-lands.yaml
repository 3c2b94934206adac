name: A target outlasts a piece that lands on it
game: dice
covers: [dice.en-passant.occupied]
steps:
  - roll: PRQ
  - play: a2a4 a1a3
  - expect:
      fen: rnbqkbnr/pppppppp/8/8/P7/R7/1PPPPPPP/1NBQKBNR b Kkq a3 1 1
