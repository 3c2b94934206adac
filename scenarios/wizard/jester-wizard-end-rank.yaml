name: A wizard may be swapped onto the first rank
game: wizard
covers: [wizard.jester.wizard-end-rank]
steps:
  - play: e3 a6 Bc4 h6 f4 b6 a3 g6 c4=A Ra7 f4=W Ra8 Af1 Ra7 Wg3 Ra8 Wf2 Ra7 A@f2
