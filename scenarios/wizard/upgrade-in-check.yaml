name: No upgrade is legal in check, and the piece stays ready
game: wizard
covers: [wizard.upgrade.in-check]
steps:
  - play: c4 e6 d4 a6 h3 Bb4+
  - reject: {move: c4c4, because: wizard.upgrade.in-check}
  - play: Bd2 Be7 c4=W
