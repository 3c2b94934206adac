name: Black's win leaves Black to move, with targets standing
game: dice
covers: [dice.king.capture, dice.king.final-position]
steps:
  - roll: PPP
  - play: f2f3 g2g4 a2a4
  - roll: PQQ
  - play: e7e5 d8h4 h4e1
  - expect:
      fen: rnb1kbnr/pppp1ppp/8/4p3/P5P1/5P2/1PPPP2P/RNBQqBNR b kq a3g3e6 0 1
      outcome: {winner: black, reason: king_captured}
