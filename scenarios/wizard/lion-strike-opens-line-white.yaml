name: A strike may not open a line to the royal (White)
game: wizard
covers: [wizard.lion.king-safety]
start: {fen: 4k3/8/8/K1p4r/2H5/8/8/8 w - - 0 1}
steps:
  - reject: {move: c4c5, because: wizard.lion.king-safety}
