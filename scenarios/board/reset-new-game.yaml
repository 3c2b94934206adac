name: The game after a reset starts from the beginning
game: chess
covers: [openchess.reset.gesture, openchess.start.white]
steps:
  - play: d4
  - pieces: home
  - choose: human
  - play: e4 d5 exd5
