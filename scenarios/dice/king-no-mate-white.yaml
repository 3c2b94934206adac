name: What would be mate or stalemate ends nothing (White)
game: dice
covers: [dice.king.no-check, dice.end.only]
start: {fen: 7k/5Q2/6K1/8/8/8/8/R7 w - - 0 1 RNN}
steps:
  - play: a1a8
  - expect:
      outcome: none
  - roll: KNN
  - expect:
      legal: [h8g8, h8g7, h8h7]
