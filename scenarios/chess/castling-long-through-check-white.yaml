name: A king may not castle long across an attacked square (White)
game: chess
covers: [chess.castling.through-check]
start: {fen: 3rk3/8/8/8/8/8/8/R3K2R w KQ - 0 1}
steps:
  - reject: {move: e1c1, because: chess.castling.through-check}
  - expect:
      includes: [e1g1]
