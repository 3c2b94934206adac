name: A promotion mates
game: chess
covers: [openchess.end.checkmate, openchess.promotion.complete]
steps:
  - play: h4 g5 hxg5 Nf6 gxf6 Bg7 fxg7 a6 gxh8=Q#
