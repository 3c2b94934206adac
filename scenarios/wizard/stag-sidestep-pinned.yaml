name: A pinned pawn may not sidestep
game: wizard
covers: [wizard.stag.sidestep-safety]
steps:
  - play: d4 g6 Kd2 h6 Kc3 a6 Kc4 b6 a3 Ra7 h3 Ra8 c4=G Bg7 Gc3 Ra7
  - reject: {move: [d4c4, d4e4], because: wizard.stag.sidestep-safety}
