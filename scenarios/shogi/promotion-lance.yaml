name: A lance may stay unpromoted until the last rank
game: shogi
covers: [shogi.promotion.optional, shogi.promotion.forced]
steps:
  - play: 1g1f 1c1d 1f1e 1d1e 1i1e 9c9d
  - expect:
      includes: [1e1c, 1e1c+, 1e1b, 1e1b+]
  - reject: {move: 1e1a, because: shogi.promotion.forced}
  - play: 1e1a+
