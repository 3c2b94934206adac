name: White too may promote on leaving the zone
game: shogi
covers: [shogi.promotion.leaving]
steps:
  - play: 7g7f 3c3d 1g1f 2b7g 5i5h
  - expect:
      includes: [7g4d, 7g4d+]
  - play: 7g4d+
