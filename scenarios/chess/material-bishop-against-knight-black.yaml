name: Bishop against knight plays on (Black)
game: chess
covers: [chess.material.sufficient]
start: {fen: 5b2/8/8/8/8/1k6/8/KN6 b - - 0 1}
steps:
  - expect:
      outcome: none
