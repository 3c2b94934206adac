name: Castling and upgrading advance the other fields
game: wizard
covers: [wizard.charge.every-turn]
steps:
  - play: c4 a6 Nh3 h6 g3 b6 Bg2 Ra7 f4 e6 O-O
  - expect:
      charge: [3, 2, 0, 0]
  - play: d6 c4=W
  - expect:
      charge: [0, 3, 0, 0]
