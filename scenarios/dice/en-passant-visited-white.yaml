name: A target that a piece has visited and left can still be taken (White)
game: dice
covers: [dice.en-passant.occupied]
start: {fen: 4k3/8/8/3pP3/2N5/8/8/4K3 w - d6 0 1 PNN}
steps:
  - play: c4d6 d6b5 e5d6
  - expect:
      fen: 4k3/8/3P4/1N6/8/8/8/4K3 b - - 0 1
