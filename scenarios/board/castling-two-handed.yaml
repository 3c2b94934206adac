name: Castling with the king and the rook in the air together
game: chess
covers: [openchess.move.two-handed]
steps:
  - play: e4 e5 Nf3 Nf6 Bc4 Bc5
  - lift: e1 h1
  - place: g1 f1
  - play: d6
