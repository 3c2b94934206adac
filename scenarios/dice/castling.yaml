name: Castling spends the king's die and the rook's, with the third before or after
game: dice
covers: [dice.castling.move, dice.castling.dice]
steps:
  - roll: PNB
  - play: e2e3 g1f3 f1e2
  - roll: PNB
  - play: e7e6 g8f6 f8e7
  - roll: PRK
  - expect:
      includes: [a2a3 e1g1, e1g1 a2a3]
  - play: e1g1 a2a3
  - roll: PRK
  - play: h7h6 e8g8
  - expect:
      fen: rnbq1rk1/ppppbpp1/4pn1p/8/8/P3PN2/1PPPBPPP/RNBQ1RK1 w - - 1 3
