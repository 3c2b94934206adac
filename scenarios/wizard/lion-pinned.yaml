name: A pinned lion may strike, but not move
game: wizard
covers: [wizard.lion.king-safety]
steps:
  - play: Nh3 g6 Nf4 f5 d3 a6 Kd2 Bh6 f4=H a5
  - reject: {move: f4d5, because: wizard.chess.check}
  - play: Hxf5!
