name: A pawn cannot stay a pawn on the last rank
game: chess
covers: [chess.promotion.required]
steps:
  - play: a4 h5 a5 h4 a6 h3 axb7 hxg2 Nf3 Nc6
  - reject: {move: [b7b8, b7a8], because: chess.promotion.required}
  - play: b8=Q
  - reject: {move: [g2g1, g2h1], because: chess.promotion.required}
  - play: g1=N
