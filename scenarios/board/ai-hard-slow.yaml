name: At hard a slow reply is waited for, up to 45 s
game: chess
covers:
  - openchess.difficulty.patience
  - openchess.difficulty.timeout
  - openchess.ai.thinking
  - openchess.ai.no-reply
board: hard
steps:
  - engine: {after: 42s}
  - play: e4 e5
  - engine: silent
  - play: Nf3
