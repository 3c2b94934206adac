name: A promoted knight is the same as any other in a repetition
game: chess
covers: [chess.claim.threefold]
start: 7K/8/3k4/1p6/8/8/p7/4n3 b - - 0 1
steps:
  - play: a2a1n h8h7
  - play: a1b3 h7h8 e1c2 h8h7 b3c1 h7h8 c2a1 h8h7 c1d3 h7h8 d3e1 h8h7
  - play: a1b3 h7h8 e1c2 h8h7 b3c1 h7h8 c2a1 h8h7 c1d3 h7h8 d3e1 h8h7
  - expect: {claims: [threefold]}
