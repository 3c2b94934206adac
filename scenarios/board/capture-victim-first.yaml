name: A capture with the victim lifted first
game: chess
covers: [openchess.move.victim-first]
steps:
  - play: e4 d5
  - lift: d5 e4
  - place: d5
  - play: Qxd5
