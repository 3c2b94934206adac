name: A pawn swapped forward cannot be taken en passant (Black)
game: wizard
covers: [wizard.pawn.en-passant]
start: {fen: 4k3/8/3p4/3aP3/8/8/8/4K3 b - - 0 1}
steps:
  - play: A@d6
  - expect:
      fen: 4k3/8/3a4/3pP3/8/8/8/4K3 w - - 0 2
  - play: exd6
  - expect:
      fen: 4k3/8/3P4/3p4/8/8/8/4K3 b - - 0 2
