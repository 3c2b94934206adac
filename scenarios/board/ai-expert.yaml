name: A game at expert asks for its depth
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
  - choose: expert
  - play: e4 e5
