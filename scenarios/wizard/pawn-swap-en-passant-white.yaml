name: A pawn swapped forward cannot be taken en passant (White)
game: wizard
covers: [wizard.pawn.en-passant]
start: {fen: 4k3/8/8/8/3Ap3/3P4/8/4K3 w - - 0 1}
steps:
  - play: A@d3
  - expect:
      fen: 4k3/8/8/8/3Pp3/3A4/8/4K3 b - - 0 1
  - play: exd3
  - expect:
      fen: 4k3/8/8/8/3P4/3p4/8/4K3 w - - 0 2
