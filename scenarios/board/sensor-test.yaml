name: Sensor Test lights every magnet, until the power is cycled
game: chess
covers: [openchess.sensor-test.follows, openchess.sensor-test.blue, openchess.sensor-test.exit]
board: sensor-test
steps:
  - pieces: none
  - place: a3 b3 c3 d3 e3 f3 g3 h3 a4 b4 c4 d4 e4 f4 g4 h4
  - place: a5 b5 c5 d5 e5 f5 g5 h5 a6 b6 c6 d6 e6 f6 g6 h6
  - pieces: home
  - wait: 5s
  - power: cycle
