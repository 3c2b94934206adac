name: A capturer that leaves the nest makes room for the pawn (Black)
game: wizard
covers: [wizard.phoenix.nest]
start: {fen: 7k/8/8/8/8/8/E2r4/7K b - - 0 1}
steps:
  - play: Rxa2
  - expect:
      fen: 7k/8/8/8/8/8/r2P4/7K w - - 0 2
