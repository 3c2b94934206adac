name: A sidestep neither captures en passant nor offers it (Black)
game: wizard
covers: [wizard.pawn.en-passant]
start: {fen: 8/8/8/8/4g3/4p3/3P4/4K3 w - - 0 1}
steps:
  - play: d4 e3d3
  - expect:
      fen: 8/8/8/8/3Pg3/3p4/8/4K3 w - - 0 2
