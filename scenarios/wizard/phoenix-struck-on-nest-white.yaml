name: A phoenix struck on its nest is reborn there (White)
game: wizard
covers: [wizard.phoenix.nest]
start: {fen: 7k/3e4/3H4/8/8/8/8/6K1 w - - 0 1}
steps:
  - play: Hxd7!
  - expect:
      fen: 7k/3p4/3H4/8/8/8/8/6K1 b - - 0 1
