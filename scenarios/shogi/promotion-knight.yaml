name: A knight may stay unpromoted on the third rank only
game: shogi
covers: [shogi.promotion.optional, shogi.promotion.forced]
steps:
  - play: 7g7f 3c3d 8i7g 2a3c 7g6e 3c4e
  - expect:
      includes: [6e7c, 6e7c+]
  - play: 6e7c 4e3g
  - reject: {move: [7c8a, 7c6a], because: shogi.promotion.forced}
  - play: 7c8a+
  - reject: {move: [3g2i, 3g4i], because: shogi.promotion.forced}
  - play: 3g2i+
