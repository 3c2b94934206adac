name: Taking the piece on a target is an ordinary capture (White)
game: dice
covers: [dice.en-passant.occupied]
start: {fen: 4k3/8/8/8/1p6/8/P7/R3K3 w - - 0 1 PRQ}
steps:
  - play: a2a4 a1a3
  - roll: PQQ
  - play: b4a3
  - expect:
      fen: 4k3/8/8/8/P7/p7/8/4K3 w - - 0 2
