name: A promoted piece is saved as what it became
game: chess
covers: [openchess.save.position]
steps:
  - play: a4 h6 Ra3 a6 Nc3 b6 d4 c6 Bf4 d6 Qd2 e6 g4 a5 g5 Nd7 gxh6 Bb7 hxg7 Qc7
  - play: gxh8=N Rb8
  - lift: h8
  - place: h8
  - power: cycle
  - play: Ng6
