name: Positions that a game can reach are valid
game: shogi
covers: [shogi.validate.possible]
steps:
  - valid:
      - lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1
      - lnsgkgsnl/1r5+B1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w B 4
      - lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b 6
      - 4k4/9/4+P4/9/9/9/9/9/4K4 w 2R2B4G17P4s4n4l 200
  - play: 7g7f
