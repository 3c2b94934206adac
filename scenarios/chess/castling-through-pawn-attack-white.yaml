name: A pawn's attack on an empty square prevents castling across it (White)
game: chess
covers: [chess.castling.through-check]
start: {fen: 4k3/8/8/8/8/8/4p3/R3K2R w KQ - 0 1}
steps:
  - reject: {move: [e1c1, e1g1], because: chess.castling.through-check}
