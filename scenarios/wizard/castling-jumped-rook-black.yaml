name: A rook taken by a jump ends that right (Black)
game: wizard
covers: [wizard.castling.power-capture]
start: {fen: 4k3/8/8/8/8/t7/p7/R3K2R b KQ - 0 1}
steps:
  - play: Txa1+
  - expect:
      fen: 4k3/8/8/8/8/8/p7/t3K2R w K - 0 2
