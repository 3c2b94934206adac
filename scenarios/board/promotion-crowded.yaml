name: A promotion completes with pieces on the selectors
game: chess
covers: [openchess.promotion.crowded]
steps:
  - play: a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6 bxa8=Q Nb8 Qf3
