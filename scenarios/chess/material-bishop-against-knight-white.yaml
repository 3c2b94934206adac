name: Bishop against knight plays on (White)
game: chess
covers: [chess.material.sufficient]
start: {fen: kn6/8/1K6/8/8/8/8/5B2 w - - 0 1}
steps:
  - expect:
      outcome: none
