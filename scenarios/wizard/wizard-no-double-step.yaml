name: A wizard on the pawns' first rank has no double step
game: wizard
covers: [wizard.wizard.no-pawn-moves]
steps:
  - play: c4 a6 a3 h6 h3 g6 c4=W e6 Wd3 b6 Wc2 Ra7
  - reject: {move: c2c4, because: wizard.wizard.no-pawn-moves}
