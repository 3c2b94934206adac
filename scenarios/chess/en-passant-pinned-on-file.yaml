name: A pawn pinned on its file may not capture en passant
game: chess
covers: [chess.en-passant.king-safety]
steps:
  - play: e4 e5 f4 exf4 e5 Qe7 a3 d5
  - reject: {move: e5d6, because: chess.en-passant.king-safety}
