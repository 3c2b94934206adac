name: A game chosen with a spare piece begins and stays
game: chess
covers: [openchess.start.spare-piece]
board: menu
steps:
  - place: d5
  - lift: d5
  - wait: 15s
  - play: e4
