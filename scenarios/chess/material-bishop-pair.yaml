name: Two bishops of different colours can mate
game: chess
covers: [chess.material.bishops]
start: {fen: 2b1kb2/8/8/8/8/8/8/4K3 w - - 0 1}
steps:
  - expect:
      outcome: none
