name: A rook that stands in for a captured one does not castle kingside
game: chess
covers: [openchess.castling.rights]
steps:
  - play: a4 a5 Ra3 Ra6 h4 h5 Rah3 Rah6 b3 b6 Bb2 Bb7 g3 g6 Bxh8 Bxh1 Rxh1 Rxh8 Nf3 Nf6 Bg2 Bg7
  - reject: e1g1
  - play: d3
  - reject: e8g8
