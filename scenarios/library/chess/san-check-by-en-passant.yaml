name: SAN is written for a check that en passant discovers
game: chess
covers: [chess.san.check]
start: 8/3p4/8/R3P2k/8/8/8/K7 b - - 0 1
steps:
  - play: d5
  - san: {e5d6: exd6+}
  - play: exd6+
