name: A game at medium asks for its depth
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
  - choose: medium
  - play: e4 e5
