name: White's right to castle is saved
game: chess
covers: [openchess.save.castling]
steps:
  - play: e4 e5 Nf3 Nf6 Bc4 Bc5
  - lift: e1
  - place: e1
  - power: cycle
  - play: O-O
