name: Each side has one king
game: chess
covers: [chess.validate.kings]
steps:
  - invalid:
      - 7k/8/8/8/8/8/8/R7 w - - 0 1
      - 7r/8/8/8/8/8/8/K7 w - - 0 1
      - 7k/8/8/8/8/8/8/K2K4 w - - 0 1
      - k6k/8/8/8/8/8/8/K7 w - - 0 1
      - 8/8/8/8/8/8/8/8 w - - 0 1
