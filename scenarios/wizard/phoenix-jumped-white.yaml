name: A phoenix taken by a jump is reborn (White)
game: wizard
covers: [wizard.phoenix.rebirth]
start: {fen: 7k/8/8/e7/P7/T7/8/6K1 w - - 0 1}
steps:
  - play: Txa5
  - expect:
      fen: 7k/3p4/8/T7/P7/8/8/6K1 b - - 0 1
