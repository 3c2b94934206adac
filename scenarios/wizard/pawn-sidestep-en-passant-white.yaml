name: A sidestep neither captures en passant nor offers it (White)
game: wizard
covers: [wizard.pawn.en-passant]
start: {fen: 4k3/3p4/4P3/4G3/8/8/8/8 b - - 0 1}
steps:
  - play: d5 e6d6
  - expect:
      fen: 4k3/8/3P4/3pG3/8/8/8/8 b - - 0 2
