name: The placeholder mode prints a message and returns
game: chess
covers: [openchess.coming-soon.select, openchess.coming-soon.return]
board: menu
steps:
  - choose: coming-soon
