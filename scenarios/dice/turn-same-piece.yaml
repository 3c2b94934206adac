name: One piece may spend every die
game: dice
covers: [dice.turn.same-piece]
steps:
  - roll: NNN
  - play: g1f3 f3e5 e5d7
  - roll: PPP
  - play: a7a5 a5a4 a4a3
  - expect:
      fen: rnbqkbnr/1ppNpppp/8/8/8/p7/PPPPPPPP/RNBQKB1R w KQkq - 0 2
