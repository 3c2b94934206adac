name: A pinned cannon may not jump off its line
game: wizard
covers: [wizard.cannon.king-safety]
steps:
  - play: a4 e6 Ra3 c5 Rc3 h6 Rc4 a6 d3 Rh7 h3 Rh8 c4=T Qa5+ Tc3 Rh7 Na3 Rh8 Nc4 Rh7
  - reject: {move: c3c5, because: wizard.cannon.king-safety}
