name: A sidestep may block a check (White)
game: wizard
covers: [wizard.stag.sidestep-safety]
start: {fen: 4r2k/8/8/8/8/8/3P4/4G3 w - - 0 1}
steps:
  - reject: {move: d2c2, because: wizard.stag.sidestep-safety}
  - play: d2e2
