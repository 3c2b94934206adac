name: A strike may take the piece that gives check (Black)
game: wizard
covers: [wizard.lion.king-safety]
start: {fen: 8/8/8/2h5/k1R5/8/7P/4K3 b - - 0 1}
steps:
  - play: Hxc4!
