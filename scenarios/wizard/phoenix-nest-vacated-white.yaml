name: A capturer that leaves the nest makes room for the pawn (White)
game: wizard
covers: [wizard.phoenix.nest]
start: {fen: 7k/e2R4/8/8/8/8/8/7K w - - 0 1}
steps:
  - play: Rxa7
  - expect:
      fen: 7k/R2p4/8/8/8/8/8/7K b - - 0 1
