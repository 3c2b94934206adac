name: Hints against the AI are those of two players
game: chess
covers: [openchess.ai.hints]
board: easy
steps:
  - play: e4 d5
  - lift: a1
  - place: a1
  - play: exd5 Nf6
