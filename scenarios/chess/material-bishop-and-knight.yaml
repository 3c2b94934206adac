name: Bishop and knight can mate
game: chess
covers: [chess.material.sufficient]
start: {fen: 4k3/8/8/8/8/8/8/1NB1K3 w - - 0 1}
steps:
  - expect:
      outcome: none
