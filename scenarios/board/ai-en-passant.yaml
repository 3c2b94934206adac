name: The player takes en passant
game: chess
covers: [openchess.ai.rules, openchess.ai.signals, openchess.ai.position]
board: easy
steps:
  - play: e4 a6 e5 d5 exd6 Qxd6
