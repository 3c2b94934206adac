name: Black takes en passant
game: chess
covers:
  - openchess.en-passant.offered
  - openchess.en-passant.pink
  - openchess.en-passant.victim
  - openchess.en-passant.complete
steps:
  - play: a3 d5 h3 d4 e4 dxe3 Bd3 a6 Be4
