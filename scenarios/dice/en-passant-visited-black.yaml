name: A target that a piece has visited and left can still be taken (Black)
game: dice
covers: [dice.en-passant.occupied]
start: {fen: 4k3/8/8/2n5/3Pp3/8/8/4K3 b - d3 0 1 pnn}
steps:
  - play: c5d3 d3b4 e4d3
  - expect:
      fen: 4k3/8/8/8/1n6/3p4/8/4K3 w - - 0 2
