name: A rook taken by a jump ends that right (White)
game: wizard
covers: [wizard.castling.power-capture]
start: {fen: r3k2r/P7/T7/8/8/8/8/4K3 w kq - 0 1}
steps:
  - play: Txa8+
  - expect:
      fen: T3k2r/P7/8/8/8/8/8/4K3 b k - 0 1
