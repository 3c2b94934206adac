name: En passant may uncover two checks
game: chess
covers: [chess.validate.possible]
start: 8/3p4/4k3/4P3/8/1B6/8/K3R3 b - - 0 60
steps:
  - play: d5 exd6+
  - valid: 8/8/3Pk3/8/8/1B6/8/K3R3 b - - 0 61
