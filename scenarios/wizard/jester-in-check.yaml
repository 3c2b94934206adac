name: A swap never answers a check
game: wizard
covers: [wizard.jester.king-safety]
steps:
  - play: e3 e6 Bc4 Be7 d4 a6 h3 h6 c4=A Bb4+
  - reject: {move: c4d4, because: wizard.jester.king-safety}
