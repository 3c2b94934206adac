name: The same holds for the other two rooks
game: chess
covers: [openchess.castling.rights, openchess.castling.offered]
steps:
  - play: d4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7 e3 e6 Nf3 Nf6 Be2 Be7 Rb1 Rg8 Ra1 Rh8
  - reject: e1c1
  - play: O-O
  - reject: e8g8
  - play: O-O-O
