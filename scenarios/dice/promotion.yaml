name: A pawn on the last rank names its piece
game: dice
covers: [dice.promotion.choice]
steps:
  - roll: PPP
  - play: a2a4 a4a5 a5a6
  - roll: BRQ
  - play: pass
  - roll: PPP
  - reject: {move: [h2h3 a6b7 b7a8, h2h3 a6b7 b7a8k], because: dice.promotion.choice}
  - expect:
      includes: [h2h3 a6b7 b7a8q, h2h3 a6b7 b7a8b, h2h3 a6b7 b7a8n]
  - play: h2h3 a6b7 b7a8r
  - expect:
      fen: Rnbqkbnr/p1pppppp/8/8/8/7P/1PPPPPP1/RNBQKBNR b KQk - 0 2
