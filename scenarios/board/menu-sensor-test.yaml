name: Sensor Test is chosen at the menu
game: chess
covers: [openchess.sensor-test.select]
board: menu
steps:
  - choose: sensor-test
