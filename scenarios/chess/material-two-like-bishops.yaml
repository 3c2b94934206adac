name: Two bishops of one colour cannot mate a bare king
game: chess
covers: [chess.material.bishops]
start: {fen: 4k3/8/8/8/8/8/8/B1B1K3 w - - 0 1}
steps:
  - expect:
      outcome: {winner: null, reason: insufficient_material}
