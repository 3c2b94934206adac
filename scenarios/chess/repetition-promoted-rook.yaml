name: A promoted rook is the same as any other in a repetition
game: chess
covers: [chess.claim.threefold]
start: 8/PR6/8/7k/8/8/8/2K5 w - - 0 1
steps:
  - play: a8=R Kh4
  - play: Rab8 Kh5 Ra7 Kh4 Rbb7 Kh5 Ra8 Kh4
  - play: Rab8 Kh5 Ra7 Kh4 Rbb7 Kh5 Ra8 Kh4
  - expect: {claims: [threefold]}
