name: A threefold repetition does not end the game
game: chess
covers: [openchess.end.repetition]
steps:
  - play: e4 e5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 d4
