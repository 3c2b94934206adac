name: Neither die castles alone, and neither is left afterwards (White)
game: dice
covers: [dice.castling.dice]
start: {fen: 4k3/8/8/8/8/8/P7/4K2R w K - 0 1 PPK}
steps:
  - reject: {move: e1g1 a2a3 a3a4, because: dice.castling.dice}
  - play: a2a3 a3a4 e1d1
