name: A capturer that lands on the nest leaves no room for the pawn (White)
game: wizard
covers: [wizard.phoenix.nest]
start: {fen: 7k/3e4/8/8/8/8/8/3R2K1 w - - 0 1}
steps:
  - play: Rxd7
  - expect:
      fen: 7k/3R4/8/8/8/8/8/6K1 b - - 0 1
