name: King and bishop against king is a draw (White)
game: chess
covers: [chess.material.lone-minor]
start: {fen: 4k3/8/8/8/8/2r5/8/B3K3 w - - 0 1}
steps:
  - expect:
      outcome: none
  - play: Bxc3
  - expect:
      outcome: {winner: null, reason: insufficient_material}
