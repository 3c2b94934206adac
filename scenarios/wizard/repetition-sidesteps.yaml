name: Sidestepping to and fro repeats the position
game: wizard
covers: [wizard.repetition.resets]
steps:
  - play: d3 a6 Kd2 h6 Kc3 b6 Kc4 g6 a3 Ra7 h3 Ra8 c4=G Ra7 Gb3 Ra8 Gc4 Ra7 d3c3 Ra8 c3d3 Ra7
  - expect:
      claims: [threefold]
