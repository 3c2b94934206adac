name: A jester moves and captures as a bishop
game: wizard
covers: [wizard.jester.move]
steps:
  - play: e3 e6 Bc4 Be7 a3 a6 h3 h6 c4=A b6
  - expect:
      includes: [c4a6, c4e6, c4a2, c4f1]
  - reject: {move: c4c6, because: wizard.jester.move}
  - play: Axe6
