name: The position with the most legal moves has 218
game: chess
covers: [chess.setup.fen]
start: {fen: R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1}
steps:
  - expect:
      perft: {1: 218}
