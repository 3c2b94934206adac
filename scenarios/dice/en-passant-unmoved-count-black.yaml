name: The pawn behind cannot take the place of the one that could capture (Black)
game: dice
covers: [dice.en-passant.unmoved]
start: {fen: 4k3/8/8/4p3/3Pp3/8/8/4K3 b - d3 0 1 ppp}
steps:
  - expect:
      perft: {1: 17}
  - reject: {move: e4e3 e5e4 e4d3, because: dice.en-passant.unmoved}
