name: Black's wizard steps toward White
game: wizard
covers: [wizard.wizard.step]
steps:
  - play: a3 f5 h3 a6 b3 h6 g3 f5=W d3
  - expect:
      includes: [f5e4, f5f4, f5g4, f5e6, f5g6]
  - reject: {move: [f5e5, f5g5, f5f6], because: wizard.wizard.step}
