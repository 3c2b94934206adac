name: The published move counts of a position with promotions for both sides
game: chess
covers: [chess.promotion.choice]
start: {fen: r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1}
steps:
  - expect:
      perft: {1: 6, 2: 264, 3: 9467}
