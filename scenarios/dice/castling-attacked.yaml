name: A king castles out of, across and into attack
game: dice
covers: [dice.castling.attacked]
steps:
  - roll: PNB
  - play: e2e4 g1h3 f1b5
  - roll: PPQ
  - play: e7e6 a7a6 d8h4
  - roll: PPP
  - play: f2f4 a2a3 b2b3
  - roll: PBB
  - play: a6a5 f8c5 c5d4
  - roll: RKK
  - play: e1g1 g1h1
