name: A rook can mate
game: chess
covers: [chess.material.sufficient]
start: {fen: r3k3/8/8/8/8/8/8/4K3 w - - 0 1}
steps:
  - expect:
      outcome: none
