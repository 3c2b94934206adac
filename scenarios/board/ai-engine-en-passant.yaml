name: The engine takes en passant
game: chess
covers: [openchess.ai.position, openchess.ai.carried-out]
board: easy
steps:
  - play: a3 d5 h3 d4 e4 dxe3 Bd3 a6
