name: The reset also works with a piece of the side to move
game: chess
covers: [openchess.reset.any-piece]
steps:
  - play: e4 d6
  - pieces: home
