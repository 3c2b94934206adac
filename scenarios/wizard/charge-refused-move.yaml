name: A refused move adds no charge
game: wizard
covers: [wizard.move.unchanged]
steps:
  - play: c4 c5
  - reject: [e2e5, c4c4, c4c5, e7e5]
  - expect:
      charge: [1, 0, 1, 0]
