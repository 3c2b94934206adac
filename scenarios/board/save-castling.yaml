name: Castling rights are saved, kept and lost ones alike
game: chess
covers: [openchess.save.castling]
steps:
  - play: e4 e5 Nf3 Nf6 Bc4 Bc5 Rg1 d6 Rh1
  # Each piece is lifted before the cut too, to tell a fault of the save from one of the rules.
  - lift: e8
  - place: e8
  - power: cycle
  - lift: e8
  - place: e8
  - play: a6
  - reject: e1g1
  - power: cycle
  - reject: e1g1
  - play: a3 Rg8 Ke2 Rh8 a4
  - reject: e8g8
  - power: cycle
  - reject: e8g8
