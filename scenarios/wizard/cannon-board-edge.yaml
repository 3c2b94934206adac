name: A cannon does not jump around the board's edge
game: wizard
covers: [wizard.cannon.jump]
start: {fen: 4k3/8/8/n7/6TP/8/8/4K3 w - - 0 1}
steps:
  - reject: g4a5
