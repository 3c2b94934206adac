name: Castling rights are saved, lost and kept ones alike
game: chess
covers: [openchess.save.castling]
steps:
  - play: e4 e5 Nf3 Nf6 Bc4 Bc5 Rg1 d6 Rh1
  # Each king is lifted before the cut too, to tell a fault of the save from one of the rules.
  - lift: e8
  - place: e8
  - play: a6
  - reject: e1g1
  - power: cycle
  - reject: e1g1
  - play: a3
  - lift: e8
  - place: e8
  - play: Rg8 a4 Rh8 b3
  - power: cycle
  - reject: e8g8
