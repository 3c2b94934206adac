name: A first boot tests itself, opens its access point and explains the game
game: chess
covers:
  - openchess.boot.self-tests
  - openchess.boot.dark
  - openchess.boot.banner
  - openchess.boot.alarm
  - openchess.boot.access-point
  - openchess.boot.legend
  - openchess.firmware.running
board: off
steps:
  - power: on
