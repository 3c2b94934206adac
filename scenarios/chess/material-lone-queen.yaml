name: A queen can mate
game: chess
covers: [chess.material.sufficient]
start: {fen: 4k3/8/8/8/8/8/8/3QK3 b - - 0 1}
steps:
  - expect:
      outcome: none
