name: The back rank of the side to move breathes, and the port is quiet
game: chess
covers:
  - openchess.turn.signal
  - openchess.turn.breathes
  - openchess.reset.not-at-start
  - openchess.serial.quiet
steps:
  - wait: 15s
  - play: e4
  - wait: 15s
