name: It is not mate if en passant is the only answer (White)
game: chess
covers: [chess.end.checkmate, chess.en-passant.king-safety]
start: {fen: 8/6p1/5k1p/5P2/7K/r7/8/3b4 b - - 0 1}
steps:
  # The bishop guards g4 and h5, and the rook g3 and h3.
  - play: g5+
  - expect:
      legal: [f5g6]
      outcome: none
