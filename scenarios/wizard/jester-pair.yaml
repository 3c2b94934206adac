name: Two jesters swap from either side
game: wizard
covers: [wizard.jester.pair]
steps:
  - play: e3 a6 Bc4 h6 d3 b6 e4 g6 Bf4 Ra7 c4=A Ra8 a3 Ra7 f4=A Ra8 Ae3 Ra7 Ad4 Ra8
  - expect:
      includes: [c4d4, d4c4]
  - play: d4c4
