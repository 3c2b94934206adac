name: The rook gives check by castling (Black)
game: chess
covers: [chess.check.discovered]
start: {fen: 4k2r/8/8/8/8/8/8/5K2 b k - 0 1}
steps:
  - play: O-O+
  - expect:
      check: true
