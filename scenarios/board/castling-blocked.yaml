name: There is no castling past a piece
game: chess
covers: [openchess.castling.blocked]
steps:
  - play: d4 d5 Bf4 Bf5 Qd2 Qd7 Nf3 Nf6
  - reject: [e1c1, e1g1]
