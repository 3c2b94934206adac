name: The positions before a move that was taken back still count
game: chess
covers: [chess.undo.history]
steps:
  - play: Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 e4 Nxe4
  - take-back: 2
  - play: Ng1 Ng8
  - expect: {claims: [threefold]}
