name: A king that has moved does not castle
game: chess
covers: [openchess.castling.rights]
steps:
  - play: e4 e5 Nf3 Nf6 Bc4 Bc5 Ke2 Ke7 Ke1 Ke8
  - reject: e1g1
  - play: a3
  - reject: e8g8
