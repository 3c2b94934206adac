name: No swap puts a pawn on the last rank (Black)
game: wizard
covers: [wizard.jester.pawn-end-rank]
start: {fen: 4k3/8/7K/8/8/8/1p6/1a6 b - - 0 1}
steps:
  - reject: {move: [b1b2, b1b2q], because: wizard.jester.pawn-end-rank}
