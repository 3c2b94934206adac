name: Taking the king wins at once, with dice unspent
game: dice
covers: [dice.king.capture, dice.king.ends-turn, dice.king.final-position, dice.end.final]
steps:
  - roll: NNN
  - play: b1c3 c3b5 b5d6
  - roll: BRQ
  - play: pass
  - roll: PNN
  - reject: {move: d6e8 e8d6 e2e4, because: dice.king.ends-turn}
  - play: d6e8
  - expect:
      fen: rnbqNbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQ - 0 2
      outcome: {winner: white, reason: king_captured}
  - reject: {move: e2e4, because: dice.end.final}
