name: A promoted piece gives check, even through the square that the pawn left (White)
game: chess
covers: [chess.check.direct]
start: {fen: 8/3P4/8/8/8/3k4/8/K7 w - - 0 1}
steps:
  - play: d8=R+
  - expect:
      check: true
