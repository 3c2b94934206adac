name: Pawns promote to each of the four pieces
game: chess
covers: [chess.promotion.choice]
steps:
  - play: a4 h5 a5 h4 a6 h3 axb7 hxg2
  - expect:
      includes: [b7a8q, b7a8r, b7a8b, b7a8n, b7c8q, b7c8r, b7c8b, b7c8n]
  - reject: {move: [b7a8k, b7a8p], because: chess.promotion.choice}
  - play: bxa8=N gxh1=B b4 g5 b5 g4 b6 g3 b7 g2 bxc8=R gxf1=Q+
  - expect:
      fen: NnRqkbnr/p1pppp2/8/8/8/8/2PPPP1P/RNBQKqNb w Qk - 0 11
