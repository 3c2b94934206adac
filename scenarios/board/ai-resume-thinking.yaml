name: A game cut off before the engine's move asks again
game: chess
covers: [openchess.save.ai, openchess.save.resume]
board: hard
steps:
  - engine: e7e5
  - play: e4
  - power: cycle
  - play: e5
