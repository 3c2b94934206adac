name: A pawn that arrives during the turn may not capture en passant
game: dice
covers: [dice.en-passant.unmoved]
steps:
  - roll: PPP
  - play: e2e4 a2a3 b2b3
  - roll: PPP
  - play: d7d5 a7a6 b7b6
  - roll: PPP
  - reject: {move: e4e5 e5d6 h2h3, because: dice.en-passant.unmoved}
