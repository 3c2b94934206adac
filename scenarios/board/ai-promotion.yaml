name: The player's pawn becomes a queen
game: chess
covers: [openchess.ai.promotion]
board: easy
steps:
  - play: a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6 bxa8=Q Nb8 Qf3 e6
