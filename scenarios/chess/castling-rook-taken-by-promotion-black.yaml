name: A rook taken by a promoting pawn ends that right (Black)
game: chess
covers: [chess.castling.rook-captured]
start: {fen: 4k3/8/8/8/8/8/6p1/R3K2R b KQ - 0 1}
steps:
  - play: gxh1=N
  - expect:
      fen: 4k3/8/8/8/8/8/8/R3K2n w Q - 0 2
  - reject: {move: e1g1, because: chess.castling.rook-captured}
  - play: O-O-O
