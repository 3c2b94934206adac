name: Each field charges on its owner's turns, from the arrival on
game: wizard
covers: [wizard.charge.gain, wizard.charge.opponent]
steps:
  - play: c4
  - expect:
      charge: [1, 0, 0, 0]
  - play: f5
  - expect:
      charge: [1, 0, 0, 1]
  - play: f4
  - expect:
      charge: [2, 1, 0, 1]
  - play: c5
  - expect:
      charge: [2, 1, 1, 2]
  - play: a3 a6
  - expect:
      charge: [3, 2, 2, 3]
