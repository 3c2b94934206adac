name: The engine captures
game: chess
covers: [openchess.ai.capture, openchess.ai.carried-out]
board: easy
steps:
  - play: e4 d5 exd5 Qxd5 Nc3 Qa5
