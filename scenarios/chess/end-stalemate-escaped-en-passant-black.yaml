name: It is not stalemate if en passant is the only move (Black)
game: chess
covers: [chess.end.stalemate]
start: {fen: 4k3/7p/6p1/6P1/8/8/2q5/K7 b - - 0 1}
steps:
  - play: h5
  - expect:
      legal: [g5h6]
      outcome: none
