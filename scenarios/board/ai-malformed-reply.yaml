name: A broken reply is not played
game: chess
covers: [openchess.ai.no-reply]
board: easy
steps:
  - engine: malformed
  - play: e4
