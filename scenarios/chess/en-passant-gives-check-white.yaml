name: En passant gives check through the square of the pawn taken (White)
game: chess
covers: [chess.check.discovered]
start: {fen: 8/3p4/8/k3P2R/8/8/8/4K3 b - - 0 1}
steps:
  - play: d5 exd6+
  - expect:
      check: true
