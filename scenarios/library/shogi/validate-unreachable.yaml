name: Positions that no game can reach are not valid
game: shogi
covers: [shogi.validate.unreachable]
steps:
  - invalid:
      - lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b R 1
      - 4k4/9/9/2P6/9/2P6/9/9/4K4 b - 1
      - P3k4/9/9/9/9/9/9/9/4K4 b - 1
      - 4k4/N8/9/9/9/9/9/9/4K4 b - 1
      - 4k4/9/9/9/4R4/9/9/9/4K4 b - 1
      - 4k4/9/9/9/9/9/9/9/K3K4 b - 1
