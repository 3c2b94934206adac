name: A rook that stands in for a captured one does not castle queenside
game: chess
covers: [openchess.castling.rights]
steps:
  - play: h4 h5 Rh3 Rh6 a4 a5 Rha3 Rha6 g3 g6 Bg2 Bg7 b3 b6 Bxa8 Bxa1 Rxa1 Rxa8 Nc3 Nc6 Bb2 Bb7 e3 e6 Qe2 Qe7
  - reject: e1c1
  - play: d3
  - reject: e8c8
