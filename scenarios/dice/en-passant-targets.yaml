name: Each double step adds a target, until its pawn moves on
game: dice
covers: [dice.en-passant.targets]
steps:
  - roll: PPP
  - play: h2h4 a2a4 c2c4
  - expect:
      fen: rnbqkbnr/pppppppp/8/8/P1P4P/8/1P1PPPP1/RNBQKBNR b KQkq a3c3h3 0 1
  - roll: PPP
  - play: e7e5 e5e4 g7g5
  - expect:
      fen: rnbqkbnr/pppp1p1p/8/6p1/P1P1p2P/8/1P1PPPP1/RNBQKBNR w KQkq g6 0 2
