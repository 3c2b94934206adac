name: Long castling needs the way clear, which the third die may see to (Black)
game: dice
covers: [dice.castling.move]
start: {fen: rn2k3/8/8/8/8/8/8/4K3 b q - 0 1 nrk}
steps:
  - reject: {move: e8c8 b8c6, because: dice.castling.move}
  - play: b8c6 e8c8
  - expect:
      fen: 2kr4/8/2n5/8/8/8/8/4K3 w - - 2 2
