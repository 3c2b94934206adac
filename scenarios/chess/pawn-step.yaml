name: A pawn steps straight forward to an empty square
game: chess
covers: [chess.pawn.step]
steps:
  - play: e3 e6 e4 e5
  - reject: {move: [e4e5, e4e3, e4d4, a2a5], because: chess.pawn.step}
  - play: d3
  - reject: {move: [e5e4, e5e6, e5f5], because: chess.pawn.step}
