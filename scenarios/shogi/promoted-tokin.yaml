name: A tokin moves as a gold
game: shogi
covers: [shogi.promoted.gold]
steps:
  - play: 2g2f 9c9d 2f2e 9d9e 2e2d 9e9f 2d2c+ 9f9g+ 2c2d 9g9f
  - expect:
      includes: [2d1c, 2d2c, 2d3c, 2d1d, 2d3d, 2d2e]
  - reject: {move: [2d1e, 2d3e], because: shogi.promoted.gold}
  - play: 5g5f
  - expect:
      includes: [9f9g, 9f8g, 9f8f, 9f9e]
  - reject: {move: 9f8e, because: shogi.promoted.gold}
