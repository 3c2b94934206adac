name: An engine out of reach is reported
game: chess
covers: [openchess.ai.unreachable-line, openchess.ai.no-reply]
board: easy
steps:
  - engine: refused
  - play: e4
