name: A wizard beside its stag has no sidestep (Black)
game: wizard
covers: [wizard.wizard.no-pawn-moves]
start: {fen: 8/3g4/3w4/8/8/8/7P/4K3 b - - 0 1}
steps:
  - reject: {move: [d6c6, d6e6], because: wizard.wizard.no-pawn-moves}
