name: Only a promotion names a piece
game: wizard
covers: [wizard.notation.suffix]
steps:
  - play: c4 c5 a3 a6 h3 h6
  - reject: {move: [c4c4w, e2e4q], because: wizard.notation.suffix}
