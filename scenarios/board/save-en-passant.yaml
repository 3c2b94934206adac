name: The en-passant right is saved
game: chess
covers: [openchess.save.en-passant]
steps:
  - play: e4 a6 e5 d5
  - lift: e5
  - place: e5
  - power: cycle
  - play: exd6
