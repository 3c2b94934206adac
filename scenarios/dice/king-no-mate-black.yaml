name: What would be mate or stalemate ends nothing (Black)
game: dice
covers: [dice.king.no-check, dice.end.only]
start: {fen: r7/8/8/8/8/6k1/5q2/7K b - - 0 1 rnn}
steps:
  - play: a8a1
  - expect:
      outcome: none
  - roll: KNN
  - expect:
      legal: [h1g1, h1g2, h1h2]
