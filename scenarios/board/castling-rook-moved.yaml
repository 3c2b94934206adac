name: A rook that has moved does not castle, and the other one does
game: chess
covers: [openchess.castling.rights, openchess.castling.offered]
steps:
  - play: d4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7 e3 e6 Nf3 Nf6 Be2 Be7 Rg1 Rb8 Rh1 Ra8
  - reject: e1g1
  - play: O-O-O
  - reject: e8c8
  - play: O-O
