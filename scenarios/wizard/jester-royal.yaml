name: A jester never swaps with its king
game: wizard
covers: [wizard.jester.royal]
steps:
  - play: e3 e6 Bc4 Be7 Ke2 a6 Kd3 h6 c4=A b6 Kc3 Ra7
  - reject: {move: c4c3, because: wizard.jester.royal}
