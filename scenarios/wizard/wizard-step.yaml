name: A wizard steps ahead or on any diagonal
game: wizard
covers: [wizard.wizard.step]
steps:
  - play: c4 a6 a3 h6 h3 g6 c4=W e6
  - expect:
      includes: [c4b5, c4c5, c4d5, c4b3, c4d3]
  - reject: {move: [c4b4, c4d4, c4c3], because: wizard.wizard.step}
  - play: Wd3
  - expect:
      notation: Wd3
