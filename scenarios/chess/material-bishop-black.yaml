name: King and bishop against king is a draw (Black)
game: chess
covers: [chess.material.lone-minor]
start: {fen: b3k3/8/2R5/8/8/8/8/4K3 b - - 0 1}
steps:
  - expect:
      outcome: none
  - play: Bxc6
  - expect:
      outcome: {winner: null, reason: insufficient_material}
