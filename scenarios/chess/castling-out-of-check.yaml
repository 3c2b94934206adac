name: A king in check may not castle
game: chess
covers: [chess.castling.out-of-check]
steps:
  - play: e3 e6 Nf3 Nf6 d4 d5 Be2 Bb4+
  - reject: {move: e1g1, because: chess.castling.out-of-check}
  - play: c3 Bd6 Bb5+
  - reject: {move: e8g8, because: chess.castling.out-of-check}
