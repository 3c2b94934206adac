name: A side passes only when no die can be played
game: dice
covers: [dice.turn.pass, dice.counter.halfmove, dice.counter.fullmove]
steps:
  - roll: NQK
  - reject: {move: pass, because: dice.turn.pass}
  - play: g1f3
  - roll: BRQ
  - expect:
      legal: []
  - play: pass
  - expect:
      fen: rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 1 2
