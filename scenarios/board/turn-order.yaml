name: The side that is not to move is offered nothing
game: chess
covers: [openchess.turn.order]
steps:
  - reject: [e7e5, g8f6]
  - play: e4
  - reject: [d2d4, e4e5]
