name: A rook that has come round beside the other prevents castling with it
game: chess
covers: [chess.castling.path]
steps:
  - play: a4 a5 Ra3 Ra6 g4 g5 Bh3 Bh6 Rg3 Rg6 Nf3 Nf6 Rgg1 Rgg8
  - reject: {move: e1g1, because: chess.castling.path}
  - play: Rgf1
  - reject: {move: e8g8, because: chess.castling.path}
  - play: Rgf8
  - reject: {move: e1g1, because: chess.castling.path}
  - play: d3
  - reject: {move: e8g8, because: chess.castling.path}
