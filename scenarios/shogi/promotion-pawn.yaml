name: A pawn may stay unpromoted until the last rank
game: shogi
covers: [shogi.promotion.optional, shogi.promotion.forced]
steps:
  - play: 2g2f 9c9d 2f2e 9d9e 2e2d 9e9f
  - expect:
      includes: [2d2c, 2d2c+]
  - play: 2d2c 9f9g
  - expect:
      includes: [2c2b, 2c2b+]
  - play: 2c2b 9g9h
  - reject: {move: 2b2a, because: shogi.promotion.forced}
  - play: 2b2a+
  - reject: {move: 9h9i, because: shogi.promotion.forced}
  - play: 9h9i+
