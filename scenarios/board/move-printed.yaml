name: Each move is printed
game: chess
covers: [openchess.serial.move, openchess.serial.no-debug]
steps:
  - play: e4 e5 Nf3
