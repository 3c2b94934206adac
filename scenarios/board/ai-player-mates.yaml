name: The player mates the engine
game: chess
covers: [openchess.ai.end, openchess.serial.checkmate]
board: easy
steps:
  - play: e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#
