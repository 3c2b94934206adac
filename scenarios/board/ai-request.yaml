name: The position goes to the engine, and its reply is shown
game: chess
covers:
  - openchess.ai.https
  - openchess.ai.request
  - openchess.ai.position
  - openchess.ai.shown
  - openchess.ai.carried-out
  - openchess.ai.confirm
board: medium
steps:
  - play: e4 c5 Nf3 d6
