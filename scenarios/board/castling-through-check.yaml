name: There is no castling across an attacked square
game: chess
covers: [openchess.castling.attacked]
steps:
  - play: e4 b6 g3 Ba6 Bg2 e6 Nf3 h6
  - reject: e1g1
