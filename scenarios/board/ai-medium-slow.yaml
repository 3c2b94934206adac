name: At medium a slow reply is waited for, up to 25 s
game: chess
covers:
  - openchess.difficulty.patience
  - openchess.difficulty.timeout
  - openchess.ai.thinking
  - openchess.ai.no-reply
board: medium
steps:
  - engine: {after: 22s}
  - play: e4 e5
  - engine: silent
  - play: Nf3
