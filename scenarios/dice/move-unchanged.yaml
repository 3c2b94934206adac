name: A turn that goes wrong at its last move changes nothing
game: dice
covers: [dice.move.unchanged]
steps:
  - roll: PPN
  - reject: [e2e4 d2d4 g1g3, e2e4 d2d4]
  - expect:
      fen: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPN
  - play: e2e4 d2d4 g1f3
