name: Promoting the last pawn to a knight draws (White)
game: chess
covers: [chess.material.lone-minor]
start: {fen: 8/P7/8/4k3/8/8/8/4K3 w - - 0 1}
steps:
  - expect:
      outcome: none
  - play: a8=N
  - expect:
      outcome: {winner: null, reason: insufficient_material}
