name: A pawn slid over e3 moves to e4
game: chess
covers: [openchess.sensor.debounce]
steps:
  - slide: e2 e3 e4
  - play: d5 exd5
