name: After castling the rook's die is gone (White)
game: dice
covers: [dice.castling.dice]
start: {fen: 4k3/8/8/8/8/8/8/4K2R w K - 0 1 NRK}
steps:
  - reject: {move: e1g1 f1f2, because: dice.castling.dice}
  - play: e1g1
