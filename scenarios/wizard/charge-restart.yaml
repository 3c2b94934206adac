name: A capturer, or a piece from another field, starts at one
game: wizard
covers: [wizard.charge.restart]
steps:
  - play: c4 d5 f4 a6 h3 dxc4
  - expect:
      charge: [1, 2, 0, 0]
  - play: f5
  - expect:
      charge: [1, 0, 0, 1]
