name: The pawn behind cannot take the place of the one that could capture (White)
game: dice
covers: [dice.en-passant.unmoved]
start: {fen: 4k3/8/8/3pP3/4P3/8/8/4K3 w - d6 0 1 PPP}
steps:
  - expect:
      perft: {1: 17}
  - reject: {move: e5e6 e4e5 e5d6, because: dice.en-passant.unmoved}
