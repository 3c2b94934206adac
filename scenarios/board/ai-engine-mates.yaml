name: The engine mates the player
game: chess
covers: [openchess.ai.end, openchess.serial.checkmate]
board: easy
steps:
  - play: f3 e5 g4 Qh4#
  - lift: h4
