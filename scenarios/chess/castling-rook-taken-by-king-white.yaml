name: A rook taken by the king ends that right (White)
game: chess
covers: [chess.castling.rook-captured]
start: {fen: r3k2r/1K6/8/8/8/8/8/8 w kq - 0 1}
steps:
  - play: Kxa8
  - expect:
      fen: K3k2r/8/8/8/8/8/8/8 b k - 0 1
  - play: O-O+
