name: There is no castling out of check
game: chess
covers: [openchess.castling.in-check]
steps:
  - play: e4 e5 Nf3 Nf6 Bc4 a6 d4 Bb4+
  - reject: e1g1
