name: Promoting the last pawn to a knight draws (Black)
game: chess
covers: [chess.material.lone-minor]
start: {fen: 4k3/8/8/8/4K3/8/p7/8 b - - 0 1}
steps:
  - expect:
      outcome: none
  - play: a1=N
  - expect:
      outcome: {winner: null, reason: insufficient_material}
