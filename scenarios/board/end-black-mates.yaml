name: Black mates, and fireworks play until a piece is lifted
game: chess
covers: [openchess.end.checkmate, openchess.serial.checkmate, openchess.end.celebration, openchess.end.lift]
steps:
  - play: f3 e5 g4 Qh4#
  - wait: 30s
  - lift: h4
