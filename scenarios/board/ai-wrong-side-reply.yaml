name: A reply that moves the player's piece is rejected
game: chess
covers: [openchess.ai.illegal-reply, openchess.ai.rejection-line]
board: easy
steps:
  - engine: d2d4
  - play: e4
