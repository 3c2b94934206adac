name: Undo restores a promoted pawn, a captured rook and its castling right
game: chess
covers: [chess.undo.position]
start: r3k2r/1P6/8/8/8/8/6p1/R3K2R w KQkq - 7 20
steps:
  - play: bxa8=N
  - take-back
  - play: b8=R+
  - take-back
  - play: O-O-O
  - take-back
  - play: Rxh8+
  - take-back
  - play: Ra2 O-O
  - take-back
  - play: gxh1=Q+
  - take-back: 2
  - expect: {fen: r3k2r/1P6/8/8/8/8/6p1/R3K2R w KQkq - 7 20}
  - play: bxa8=Q+
