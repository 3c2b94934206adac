name: A double step may give check
game: chess
covers: [chess.validate.possible]
start: 8/7p/8/3k4/8/8/4P3/K7 w - - 0 60
steps:
  - play: e4+
  - valid: 8/7p/8/3k4/4P3/8/8/K7 b - e3 0 60
