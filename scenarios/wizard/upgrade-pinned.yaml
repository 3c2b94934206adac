name: A pinned piece may upgrade
game: wizard
covers: [wizard.upgrade.pinned]
steps:
  - play: f4 g6 d3 a6 Kd2 Bh6
  - reject: {move: f4f5, because: wizard.chess.check}
  - play: f4=W
