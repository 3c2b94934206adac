name: Positions that no game can reach are not valid
game: chess
covers: [chess.validate.unreachable]
steps:
  - invalid:
      - 7k/8/8/8/8/8/8/K6R w - - 0 1
      - 8/8/8/8/8/8/1k6/K7 w - - 0 1
      - 4k3/8/8/8/8/8/8/4K3 w K - 0 1
      - 4k3/8/8/8/8/8/8/3K3R w K - 0 1
      - 4k3/8/8/8/8/8/8/4K3 w - e6 0 1
      - 7k/8/8/8/8/P7/PPPPPPPP/K7 w - - 0 1
