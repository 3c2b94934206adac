name: Nor across one on the queenside
game: chess
covers: [openchess.castling.attacked]
steps:
  - play: d4 d5 Nc3 Bg4 Bf4 e6 Qd2 a6 e3 a5
  - reject: e1c1
