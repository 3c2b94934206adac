name: A lion gives check straight ahead, even by upgrading, and bars that square
game: wizard
covers: [wizard.lion.attack]
steps:
  - play: Na3 d6 Nc4 Kd7 h3 Kc6 h4 Kc5 c4=H+
  - expect:
      check: true
      notation: c4=H+
  - reject: {move: a7a6, because: wizard.lion.attack}
  - play: Kc6 h5
  - reject: {move: c6c5, because: wizard.lion.attack}
