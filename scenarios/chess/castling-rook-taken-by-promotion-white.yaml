name: A rook taken by a promoting pawn ends that right (White)
game: chess
covers: [chess.castling.rook-captured]
start: {fen: r3k2r/6P1/8/8/8/8/8/4K3 w kq - 0 1}
steps:
  - play: gxh8=N
  - expect:
      fen: r3k2N/8/8/8/8/8/8/4K3 b q - 0 1
  - reject: {move: e8g8, because: chess.castling.rook-captured}
  - play: O-O-O
