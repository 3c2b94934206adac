name: En passant gives check through the square of the pawn taken (Black)
game: chess
covers: [chess.check.discovered]
start: {fen: 4k3/8/8/8/K3p2r/8/3P4/8 w - - 0 1}
steps:
  - play: d4 exd3+
  - expect:
      check: true
