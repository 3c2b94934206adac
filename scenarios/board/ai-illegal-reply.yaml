name: An illegal reply is rejected, and the player moves again
game: chess
covers: [openchess.ai.illegal-reply, openchess.ai.rejection-line]
board: easy
steps:
  - engine: e7e4
  - play: d4
  - play: Nf3 d5
