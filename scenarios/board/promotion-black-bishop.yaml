name: Black chooses a bishop
game: chess
covers: [openchess.promotion.piece, openchess.promotion.selectors, openchess.promotion.complete]
steps:
  - play: h3 a5 a3 Ra6 b3 Nc6 c3 d5 d3 Bf5 e3 Qd7 a4 g5 Nd2 g4 Bb2 gxh3 Qc2 hxg2
  - play: Rb1 gxh1=B Ra1 Bf3
