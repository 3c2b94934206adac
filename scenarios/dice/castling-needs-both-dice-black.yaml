name: Neither die castles alone, and neither is left afterwards (Black)
game: dice
covers: [dice.castling.dice]
start: {fen: 4k2r/p7/8/8/8/8/8/4K3 b k - 0 1 ppk}
steps:
  - reject: {move: e8g8 a7a6 a6a5, because: dice.castling.dice}
  - play: a7a6 a6a5 e8d8
