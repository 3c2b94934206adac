name: After the king's rook has moved, only long castling is left
game: chess
covers: [chess.castling.rook-moved]
steps:
  - play: e3 e6 Nf3 Nf6 Bd3 Bd6 Qe2 Qe7 b3 b6 Bb2 Bb7 Nc3 Nc6 Rg1 Rg8 Rh1 Rh8
  - reject: {move: e1g1, because: chess.castling.rook-moved}
  - play: O-O-O
  - reject: {move: e8g8, because: chess.castling.rook-moved}
  - play: O-O-O
