name: Human vs Human is chosen with a borrowed piece
game: chess
covers:
  - openchess.menu.select
  - openchess.menu.stays
  - openchess.menu.confirm
  - openchess.start.fireworks
  - openchess.start.white
board: menu
steps:
  - lift: d2
  - place: a4
  - lift: a4
  - place: d5
  - lift: d5
  - place: d2
  - lift: d2
  - place: d4
