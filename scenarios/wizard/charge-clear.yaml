name: A field is cleared when its piece leaves
game: wizard
covers: [wizard.charge.clear]
steps:
  - play: e3 e6 Bc4 Bc5 a3 a6 Be2
  - expect:
      charge: [0, 0, 2, 0]
  - play: Be7 Bc4
  - expect:
      charge: [1, 0, 0, 0]
