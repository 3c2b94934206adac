name: The first move is made during the opening fireworks
game: chess
covers: [openchess.move.hurried]
board: menu
steps:
  - pace: 500ms
  - choose: human
  - play: e4
