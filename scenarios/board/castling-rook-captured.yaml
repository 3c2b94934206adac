name: A rook taken on its corner ends that right
game: chess
covers: [openchess.castling.rights]
steps:
  - play: g3 b6 Bh3 Bb7 e3 Bxh1 Ne2 a6
  - reject: e1g1
