name: The engine's pawn becomes a queen
game: chess
covers: [openchess.ai.position, openchess.ai.carried-out]
board: easy
steps:
  - play: h3 a5 b4 axb4 a3 bxa3 Bb2 axb2 Nc3 bxa1=Q e3 Qa6
