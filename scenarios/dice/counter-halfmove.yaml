name: The halfmove clock counts micro-moves
game: dice
covers: [dice.counter.halfmove]
steps:
  - roll: NNN
  - play: g1f3 b1c3 f3g1
  - expect:
      fen: rnbqkbnr/pppppppp/8/8/8/2N5/PPPPPPPP/R1BQKBNR b KQkq - 3 1
  - roll: PNN
  - play: g8f6 e7e6 f6e4
  - expect:
      fen: rnbqkb1r/pppp1ppp/4p3/8/4n3/2N5/PPPPPPPP/R1BQKBNR w KQkq - 1 2
  - roll: NNN
  - play: g1f3 f3g1 c3e4
  - expect:
      fen: rnbqkb1r/pppp1ppp/4p3/8/4N3/8/PPPPPPPP/R1BQKBNR b KQkq - 0 2
