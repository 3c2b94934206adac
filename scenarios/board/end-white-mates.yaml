name: White mates with a capture
game: chess
covers: [openchess.end.checkmate, openchess.serial.checkmate, openchess.end.celebration]
steps:
  - play: e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#
