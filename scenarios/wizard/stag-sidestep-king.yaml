name: A pawn beside an ordinary king has no sidestep
game: wizard
covers: [wizard.stag.sidestep]
steps:
  - play: e3 a6 Ke2 h6
  - reject: {move: [e3d3, e3f3], because: wizard.stag.sidestep}
