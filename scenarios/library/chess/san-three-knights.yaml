name: SAN is written for like pieces on other files and ranks, and for one that is blocked
game: chess
covers: [chess.san.disambiguation]
start: k7/p6p/3N4/6N1/8/2N5/1P6/R3K2R w - - 0 1
steps:
  - san: {c3e4: Nce4, g5e4: Nge4, d6e4: Nde4, a1d1: Rd1, h1f1: Rf1}
  - play: Nge4
