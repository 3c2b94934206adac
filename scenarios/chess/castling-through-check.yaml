name: A king may not castle across an attacked square
game: chess
covers: [chess.castling.through-check]
steps:
  - play: g3 g6 Bg2 Bg7 Nf3 Nf6 b3 b6 e3 e6 Ba3 Ba6
  - reject: {move: e1g1, because: chess.castling.through-check}
  - play: h3
  - reject: {move: e8g8, because: chess.castling.through-check}
