name: A rook taken by the king ends that right (Black)
game: chess
covers: [chess.castling.rook-captured]
start: {fen: 8/8/8/8/8/8/1k6/R3K2R b KQ - 0 1}
steps:
  - play: Kxa1
  - expect:
      fen: 8/8/8/8/8/8/8/k3K2R w K - 0 2
  - play: O-O+
