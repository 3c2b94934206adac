name: Any number of bishops on one colour is a draw (Black)
game: chess
covers: [chess.material.bishops]
start: {fen: b1b1k3/8/2R5/8/8/8/8/1B2K3 b - - 0 1}
steps:
  - play: Bxc6
  - expect:
      outcome: {winner: null, reason: insufficient_material}
