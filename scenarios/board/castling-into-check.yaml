name: There is no castling onto an attacked square
game: chess
covers: [openchess.castling.attacked]
steps:
  - play: e4 e5 f4 Bc5 Nf3 d6 Bc4 a6
  - reject: e1g1
