name: A strike may not open a line to the royal (Black)
game: wizard
covers: [wizard.lion.king-safety]
start: {fen: 8/8/8/2h5/k1P4R/8/8/4K3 b - - 0 1}
steps:
  - reject: {move: c5c4, because: wizard.lion.king-safety}
