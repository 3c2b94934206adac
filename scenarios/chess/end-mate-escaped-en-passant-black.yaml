name: It is not mate if en passant is the only answer (Black)
game: chess
covers: [chess.end.checkmate, chess.en-passant.king-safety]
start: {fen: 3B4/8/R7/7k/5p2/5K1P/6P1/8 w - - 0 1}
steps:
  # The bishop guards g5 and h4, and the rook g6 and h6.
  - play: g4+
  - expect:
      legal: [f4g3]
      outcome: none
