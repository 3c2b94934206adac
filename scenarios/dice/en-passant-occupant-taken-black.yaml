name: Taking the piece on a target is an ordinary capture (Black)
game: dice
covers: [dice.en-passant.occupied]
start: {fen: r3k3/p7/8/1P6/8/8/8/4K3 b - - 0 1 prq}
steps:
  - play: a7a5 a8a6
  - roll: PQQ
  - play: b5a6
  - expect:
      fen: 4k3/8/P7/p7/8/8/8/4K3 b - - 0 2
