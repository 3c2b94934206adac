name: A rook's or queen's move from e1 to g1 or c1 is no castling
game: chess
covers: [chess.castling.move]
start: {fen: 1k2q2r/8/8/8/8/8/1K6/R3R2R w - - 0 1}
steps:
  - play: e1g1 e8c8
  - expect:
      fen: 1kq4r/8/8/8/8/8/1K6/R5RR w - - 2 2
