name: The rook gives check by castling (White)
game: chess
covers: [chess.check.discovered]
start: {fen: 5k2/8/8/8/8/8/8/4K2R w K - 0 1}
steps:
  - play: O-O+
  - expect:
      check: true
