name: No pawn stands on the first or last rank
game: chess
covers: [chess.validate.pawns]
steps:
  - invalid:
      - P6k/8/8/8/8/8/8/K7 w - - 0 1
      - 7k/8/8/8/8/8/8/K3P3 w - - 0 1
      - p6k/8/8/8/8/8/8/K7 w - - 0 1
      - 7k/8/8/8/8/8/8/K3p3 w - - 0 1
