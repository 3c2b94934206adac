name: A double step may uncover a check
game: chess
covers: [chess.validate.possible]
start: 8/7p/8/8/8/8/R3P2k/K7 w - - 0 60
steps:
  - play: e4+
  - valid: 8/7p/8/8/4P3/8/R6k/K7 b - e3 0 60
