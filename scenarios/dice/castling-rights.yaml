name: Rights go with the king's move, the rook's move and the rook's capture
game: dice
covers: [dice.castling.rights]
steps:
  - roll: NRR
  - play: g1f3 h1g1 g1h1
  - expect:
      fen: rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b Qkq - 3 1
  - roll: PBB
  - play: g7g6 f8g7 g7b2
  - roll: PBB
  - play: e2e3 f1e2 e2d3
  - roll: BKK
  - play: b2a1 e8f8 f8e8
  - expect:
      fen: rnbqk1nr/pppppp1p/6p1/8/8/3BPN2/P1PP1PPP/bNBQK2R w - - 2 3
  - roll: PRK
  - reject: {move: e1g1 a2a3, because: dice.castling.rights}
