name: SAN is written for en passant
game: chess
covers: [chess.san.en-passant]
steps:
  - play: e4 a6 e5 d5
  - san: {e5d6: exd6}
  - play: exd6 b5 h3 b4 c4
  - san: {b4c3: bxc3}
  - play: bxc3
