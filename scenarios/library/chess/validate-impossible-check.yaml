name: A check that no move can give is not valid
game: chess
covers: [chess.validate.unreachable]
steps:
  - invalid:
      - 4k3/8/5N2/1B6/8/8/8/K3R3 b - - 0 1  # three at once
      - R3k2R/8/8/8/8/8/8/K7 b - - 0 1  # from opposite sides
      - 4k3/8/8/8/P7/8/8/K3R3 b - a3 0 1  # the last move was a2a4, which did not give it
