name: A game resumes after a power cut, with either side to move
game: chess
covers: [openchess.save.resume, openchess.save.position]
steps:
  - play: e4 d5 exd5
  - lift: d8
  - place: d8
  - power: off
  - wait: 1h
  - power: on
  - play: Qxd5
  - lift: b1
  - place: b1
  - power: cycle
  - play: Nc3
