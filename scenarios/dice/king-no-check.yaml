name: A king may stay in check, walk into it, and unpin itself
game: dice
covers: [dice.king.no-check]
steps:
  - roll: PPQ
  - play: e2e4 d2d4 d1h5
  - roll: PPP
  - play: f7f6 a7a6 b7b6
  - expect:
      outcome: none
  - roll: PPP
  - play: a2a3 b2b3 c2c3
  - roll: KKK
  - play: e8f7 f7e6 e6d5
  - expect:
      outcome: none
