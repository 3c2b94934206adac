name: A king in check blinks three times
game: chess
covers: [openchess.check.blink, openchess.serial.check]
steps:
  - play: e4 f5 Qh5+ g6 d4 e6 a4 Bb4+ c3
