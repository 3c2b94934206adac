name: A phoenix taken by a jump is reborn (Black)
game: wizard
covers: [wizard.phoenix.rebirth]
start: {fen: 6k1/8/t7/p7/E7/8/8/7K b - - 0 1}
steps:
  - play: Txa4
  - expect:
      fen: 6k1/8/8/p7/t7/8/3P4/7K w - - 0 2
