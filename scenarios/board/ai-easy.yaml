name: A game at easy asks for its depth
game: chess
covers:
  - openchess.difficulty.depth
  - openchess.ai.served
  - openchess.difficulty.lights
  - openchess.difficulty.confirm
  - openchess.difficulty.printed
board: menu
steps:
  - choose: ai
  - choose: easy
  - play: e4 e5
