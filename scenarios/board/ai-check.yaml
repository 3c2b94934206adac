name: Check is shown against the AI
game: chess
covers: [openchess.ai.signals, openchess.serial.check]
board: easy
steps:
  - play: e4 f5 Qh5+ g6 d4 e6 a4 Bb4+ c3 Be7
