name: A capturer that lands on the nest leaves no room for the pawn (Black)
game: wizard
covers: [wizard.phoenix.nest]
start: {fen: 3r2k1/8/8/8/8/8/3E4/7K b - - 0 1}
steps:
  - play: Rxd2
  - expect:
      fen: 6k1/8/8/8/8/8/3r4/7K w - - 0 2
