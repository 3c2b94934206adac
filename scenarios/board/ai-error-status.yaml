name: An error status is not played
game: chess
covers: [openchess.ai.no-reply]
board: easy
steps:
  - engine: 502
  - play: e4
