name: A side need not take the king
game: dice
covers: [dice.king.optional]
steps:
  - roll: NNN
  - play: b1c3 c3b5 b5d6
  - roll: BRQ
  - play: pass
  - roll: NQK
  - expect:
      includes: [d6e8]
  - play: d6b7
  - expect:
      outcome: none
