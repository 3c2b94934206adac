name: A chosen game waits for all 32 pieces
game: chess
covers: [openchess.start.guide, openchess.start.light-as-filled, openchess.start.white]
board: menu
steps:
  - lift: d2 a1 g8
  - place: d5
  - pieces: none
  - pieces: home
