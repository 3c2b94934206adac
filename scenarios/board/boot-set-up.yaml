name: Starting squares go dark as they are filled, and the menu follows
game: chess
covers:
  - openchess.setup.glow
  - openchess.setup.dark
  - openchess.setup.complete
  - openchess.menu.rainbow
  - openchess.menu.lights
board: off
steps:
  - pieces: none
  - power: on
  - place: a1 e7
  - lift: a1
  - pieces: home
