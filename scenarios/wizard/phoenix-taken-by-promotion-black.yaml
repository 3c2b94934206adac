name: A phoenix taken by a promoting pawn is reborn (Black)
game: wizard
covers: [wizard.phoenix.rebirth]
start: {fen: 6k1/8/8/8/8/8/1p6/E6K b - - 0 1}
steps:
  - play: bxa1=N
  - expect:
      fen: 6k1/8/8/8/8/8/3P4/n6K w - - 0 2
