name: At expert a slow reply is waited for, up to 60 s
game: chess
covers:
  - openchess.difficulty.patience
  - openchess.difficulty.timeout
  - openchess.ai.thinking
  - openchess.ai.no-reply
board: expert
steps:
  - engine: {after: 57s}
  - play: e4 e5
  - engine: silent
  - play: Nf3
