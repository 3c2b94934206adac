name: Any number of bishops on one colour is a draw (White)
game: chess
covers: [chess.material.bishops]
start: {fen: 1b2k3/8/8/8/8/2r5/8/B1B1K3 w - - 0 1}
steps:
  - play: Bxc3
  - expect:
      outcome: {winner: null, reason: insufficient_material}
