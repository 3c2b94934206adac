name: Two targets are taken in one turn, on its later micro-moves
game: dice
covers: [dice.en-passant.capture]
steps:
  - roll: PPP
  - play: a2a4 a4a5 h2h4
  - roll: BRQ
  - play: pass
  - roll: PNN
  - play: h4h5 b1c3 c3b1
  - roll: PPP
  - play: b7b5 g7g5 e7e6
  - roll: PPN
  - play: g1f3 a5b6 h5g6
  - expect:
      fen: rnbqkbnr/p1pp1p1p/1P2p1P1/8/8/5N2/1PPPPPP1/RNBQKB1R b KQkq - 0 3
