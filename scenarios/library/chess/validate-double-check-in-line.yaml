name: Two checking pieces may be in line with their own king
game: chess
covers: [chess.validate.possible]
start: 4k3/3N3p/K1B5/8/8/8/8/8 w - - 0 60
steps:
  - play: Nf6+
  - valid: 4k3/7p/K1B2N2/8/8/8/8/8 b - - 1 60
