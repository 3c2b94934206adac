name: A repetition counts however far apart its positions are
game: chess
covers: [chess.claim.threefold]
start: k6r/pp6/8/8/8/8/8/R3K3 w - - 0 1
steps:
  - play: a1a2 h8h7 a2a1 h7h8
  - play: a1a2 h8h7 a2a3 h7h6 a3a4 h6h5 a4a5 h5h4 a5b5 h4g4 b5b4 g4g5 b4b3 g5g6 b3b2 g6g7 b2c2 g7f7 c2c3 f7f6 c3c4 f6f5 c4c5 f5f4 c5d5 f4f3 d5d4 f3g3 d4d3 g3h3 d3d2 h3h4 d2d1 h4h5 d1c1 h5h6 c1b1 h6h7 b1a1 h7h8
  - expect: {claims: [threefold]}
