name: A pawn advances two squares only from its first rank, over empty squares
game: chess
covers: [chess.pawn.double-step]
steps:
  - play: Nf3 Nf6 a3 a6 Nc3 Ne4
  - reject: {move: [f2f4, c2c4, a3a5, e2e4], because: chess.pawn.double-step}
  - play: Ne5 Nc6 h4
  - reject: {move: [c7c5, a6a4, e7e5], because: chess.pawn.double-step}
  - play: h5
