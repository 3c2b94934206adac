name: At easy a slow reply is waited for, up to 15 s
game: chess
covers:
  - openchess.difficulty.patience
  - openchess.difficulty.timeout
  - openchess.ai.thinking
  - openchess.ai.no-reply
board: easy
steps:
  - engine: {after: 12s}
  - play: e4 e5
  - engine: silent
  - play: Nf3
