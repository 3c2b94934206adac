name: A dragon is a rook that also steps diagonally
game: shogi
covers: [shogi.promoted.dragon]
steps:
  - play: 2g2f 1c1d 2f2e 1d1e 2e2d 2c2d 2h2d 9c9d 2d2c+ 9d9e 2c2e 8c8d
  - expect:
      includes: [2e1d, 2e3d, 2e1f, 2e3f, 2e9e, 2e2h, 2e2b]
  - reject: {move: 2e4c, because: shogi.promoted.dragon}
