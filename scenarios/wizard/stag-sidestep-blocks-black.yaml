name: A sidestep may block a check (Black)
game: wizard
covers: [wizard.stag.sidestep-safety]
start: {fen: 4g3/3p4/8/8/8/8/8/4R2K b - - 0 1}
steps:
  - reject: {move: d7c7, because: wizard.stag.sidestep-safety}
  - play: d7e7
