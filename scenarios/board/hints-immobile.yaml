name: A piece with no legal move blinks twice
game: chess
covers: [openchess.hint.immobile]
steps:
  - play: e4 e5
  - lift: a1
  - place: a1
  - lift: e4
  - place: e4
  - play: Nf3
  - lift: h8
  - place: h8
  - play: Nc6
