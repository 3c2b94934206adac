name: A wizard beside its stag has no sidestep (White)
game: wizard
covers: [wizard.wizard.no-pawn-moves]
start: {fen: 4k3/7p/8/8/8/3W4/3G4/8 w - - 0 1}
steps:
  - reject: {move: [d3c3, d3e3], because: wizard.wizard.no-pawn-moves}
