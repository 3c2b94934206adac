name: A strike may take the piece that gives check (White)
game: wizard
covers: [wizard.lion.king-safety]
start: {fen: 4k3/7p/8/K1r5/2H5/8/8/8 w - - 0 1}
steps:
  - play: Hxc5!
