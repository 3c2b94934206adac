name: A ready piece stays at three for as long as it waits
game: wizard
covers: [wizard.charge.cap, wizard.upgrade.ready]
steps:
  - play: c4 c5 a3 a6 h3 h6 b3 b6 g3 g6
  - expect:
      charge: [3, 0, 3, 0]
      includes: [c4c4]
