name: A promoted piece gives check, even through the square that the pawn left (Black)
game: chess
covers: [chess.check.direct]
start: {fen: k7/8/3K4/8/8/8/3p4/8 b - - 0 1}
steps:
  - play: d1=R+
  - expect:
      check: true
