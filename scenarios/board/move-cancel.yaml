name: A piece put back has not moved
game: chess
covers: [openchess.move.cancel]
steps:
  - play: e4
  - lift: g8
  - place: g8
  - play: e5
  - lift: d1
  - place: d1
  - play: Nf3
