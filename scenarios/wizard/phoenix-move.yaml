name: A phoenix moves and captures as a queen
game: wizard
covers: [wizard.phoenix.move]
steps:
  - play: e3 a6 Qf3 b6 Qf4 h6 a3 Ra7 b3 Ra8 f4=E Ra7
  - expect:
      includes: [f4a4, f4f7, f4c7, f4h6, f4g3, f4f3]
  - reject: {move: f4d5, because: wizard.phoenix.move}
  - play: Exc7
