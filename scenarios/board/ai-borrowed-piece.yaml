name: AI mode is chosen with a borrowed piece, and waits for it
game: chess
covers: [openchess.start.guide, openchess.start.fireworks, openchess.start.white]
board: menu
steps:
  - lift: e2
  - place: e4
  - lift: e4
  - place: e4
  - lift: e4
  - place: e2
  - play: d4 d5
