name: A phoenix taken by a promoting pawn is reborn (White)
game: wizard
covers: [wizard.phoenix.rebirth]
start: {fen: e6k/1P6/8/8/8/8/8/6K1 w - - 0 1}
steps:
  - play: bxa8=N
  - expect:
      fen: N6k/3p4/8/8/8/8/8/6K1 b - - 0 1
