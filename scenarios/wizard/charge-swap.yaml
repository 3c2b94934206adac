name: A piece swapped onto a field starts at one, and one swapped off loses its charge
game: wizard
covers: [wizard.charge.swap]
steps:
  - play: e3 e6 Bc4 Be7 d4 a6 h3 h6 c4=A b6 A@d4
  - expect:
      charge: [1, 0, 0, 0]
  - play: a5 a3 h5
  - expect:
      charge: [2, 0, 0, 0]
  - play: A@c4
  - expect:
      charge: [0, 0, 0, 0]
