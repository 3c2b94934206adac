name: A position is loaded with its forms and its charge
game: wizard
covers: [wizard.setup.position]
start: {fen: 1t2g3/2e2a2/7w/5n2/2B2h2/W7/2E2A2/1T1HG3 w - - 7 30, charge: [3, 0, 0, 2]}
steps:
  - expect:
      fen: 1t2g3/2e2a2/7w/5n2/2B2h2/W7/2E2A2/1T1HG3 w - - 7 30
      charge: [3, 0, 0, 2]
      includes: [c4c4]
  - play: a3a4
  - expect:
      charge: [3, 0, 0, 2]
      excludes: [f5f5]
