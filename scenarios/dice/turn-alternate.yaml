name: The sides take turns with their own pieces
game: dice
covers: [dice.turn.alternate, dice.counter.fullmove]
steps:
  - roll: PPP
  - reject: {move: [e7e6 d7d6 c7c6, e2e3 d7d6 c2c3], because: dice.turn.alternate}
  - play: e2e3 d2d3 c2c3
  - expect:
      fen: rnbqkbnr/pppppppp/8/8/8/2PPP3/PP3PPP/RNBQKBNR b KQkq - 0 1
  - roll: PPP
  - play: e7e6 d7d6 c7c6
  - expect:
      fen: rnbqkbnr/pp3ppp/2ppp3/8/8/2PPP3/PP3PPP/RNBQKBNR w KQkq - 0 2
