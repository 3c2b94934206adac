name: Lost queenside rights stay lost after a power cut
game: chess
covers: [openchess.save.castling]
steps:
  - play: d4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7 Rb1 Rb8 Ra1 Ra8
  # Each is tried before the cut too, to tell a fault of the save from one of the rules.
  - reject: e1c1
  - play: a3
  - reject: e8c8
  - power: cycle
  - reject: e8c8
  - play: a6
  - reject: e1c1
