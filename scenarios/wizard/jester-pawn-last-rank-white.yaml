name: No swap puts a pawn on the last rank (White)
game: wizard
covers: [wizard.jester.pawn-end-rank]
start: {fen: 1A6/1P6/8/8/8/7k/8/4K3 w - - 0 1}
steps:
  - reject: {move: [b8b7, b8b7q], because: wizard.jester.pawn-end-rank}
