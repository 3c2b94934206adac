name: It is not stalemate if en passant is the only move (White)
game: chess
covers: [chess.end.stalemate]
start: {fen: k7/2Q5/8/8/6p1/6P1/7P/4K3 w - - 0 1}
steps:
  - play: h4
  - expect:
      legal: [g4h3]
      outcome: none
