name: Queenside rights are saved too
game: chess
covers: [openchess.save.castling]
steps:
  - play: d4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7
  - lift: e1
  - place: e1
  - power: cycle
  - play: O-O-O O-O-O
