name: A pinned jester may swap, but not leave the line
game: wizard
covers: [wizard.jester.king-safety]
steps:
  - play: e4 e5 Bc4 d5 exd5 Qe7 h3 e4 c4=A e3 Ae2 exd2+ Bxd2 a6
  - reject: {move: e2d3, because: wizard.chess.check}
  - play: A@d2
