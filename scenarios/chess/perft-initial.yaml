name: The published move counts from the initial position
game: chess
covers: [chess.notation.uci]
steps:
  - expect:
      perft: {1: 20, 2: 400, 3: 8902}
