name: A game resumes after a power cut, with either side to move
game: chess
covers: [openchess.save.resume, openchess.save.position]
steps:
  - play: e4 d5 exd5
  - power: off
  - wait: 1h
  - power: on
  - play: Qxd5
  - power: cycle
  - lift: d1
  - place: d1
  - play: Nc3
