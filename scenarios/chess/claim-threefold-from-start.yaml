name: The starting position counts as its first occurrence
game: chess
covers: [chess.claim.threefold]
start: {fen: 4k2r/8/8/8/8/8/8/R3K3 w - - 0 1}
steps:
  - play: Ra2 Rh7 Ra1 Rh8 Ra2 Rh7 Ra1 Rh8
  - expect:
      claims: [threefold]
