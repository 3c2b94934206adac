name: SAN is read for like pieces on other files and ranks, and for one that is blocked
game: chess
covers: [chess.san.read-disambiguation]
start: k7/p6p/3N4/6N1/8/2N5/1P6/R3K2R w - - 0 1
steps:
  - parse: {Nce4: c3e4, Nge4: g5e4, Nde4: d6e4, Rd1: a1d1, Rf1: h1f1}
  - play: Nge4
