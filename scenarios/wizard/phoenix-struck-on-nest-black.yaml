name: A phoenix struck on its nest is reborn there (Black)
game: wizard
covers: [wizard.phoenix.nest]
start: {fen: 6k1/8/8/8/8/3h4/3E4/7K b - - 0 1}
steps:
  - play: Hxd2!
  - expect:
      fen: 6k1/8/8/8/8/3h4/3P4/7K w - - 0 2
