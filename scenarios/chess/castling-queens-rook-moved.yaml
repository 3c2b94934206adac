name: After the queen's rook has moved, only short castling is left
game: chess
covers: [chess.castling.rook-moved]
steps:
  - play: e3 e6 Nf3 Nf6 Bd3 Bd6 Qe2 Qe7 b3 b6 Bb2 Bb7 Nc3 Nc6 Rb1 Rb8 Ra1 Ra8
  - reject: {move: e1c1, because: chess.castling.rook-moved}
  - play: O-O
  - reject: {move: e8c8, because: chess.castling.rook-moved}
  - play: O-O
