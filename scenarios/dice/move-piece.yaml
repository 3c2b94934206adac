name: Every piece moves and captures as in chess
game: dice
covers: [dice.move.piece]
steps:
  - roll: PBQ
  - reject: {move: [e2e5 f1c4 d1h5, e2e4 f1f3 d1h5, e2e4 c1f4 d1h5, e2e4 f1c4 d1d2], because: dice.move.piece}
  - play: e2e4 f1c4 d1h5
  - roll: PNR
  - play: a7a5 a8a6 g8f6
  - roll: PBQ
  - reject: {move: e4d5 c4f7 h5h7, because: dice.move.piece}
  - play: c4a6 h5h7 e4e5
  - roll: PNR
  - play: b7a6 h8h7 f6e4
  - expect:
      fen: 1nbqkb2/2pppppr/p7/p3P3/4n3/8/PPPP1PPP/RNB1K1NR w KQ - 1 3
