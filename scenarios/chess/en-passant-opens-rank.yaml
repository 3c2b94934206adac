name: En passant is illegal if both pawns leave the king's rank open
game: chess
covers: [chess.en-passant.king-safety]
steps:
  - play: e4 a5 e5 Ra6 Ke2 a4 Kf3 Ra5 Kg4 h6 Kh5 d5
  - reject: {move: e5d6, because: chess.en-passant.king-safety}
