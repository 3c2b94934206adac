name: A field is cleared when its piece is struck
game: wizard
covers: [wizard.charge.clear]
steps:
  - play: Na3 Na6 Nc4 Nc5 h3 h6 g3 g6 c4=H d6
  - expect:
      charge: [0, 0, 3, 0]
  - play: Hxc5!
  - expect:
      charge: [0, 0, 0, 0]
