name: After castling the rook's die is gone (Black)
game: dice
covers: [dice.castling.dice]
start: {fen: 4k2r/8/8/8/8/8/8/4K3 b k - 0 1 nrk}
steps:
  - reject: {move: e8g8 f8f7, because: dice.castling.dice}
  - play: e8g8
