name: A gold has six steps
game: shogi
covers: [shogi.move.gold, shogi.promotion.pieces]
steps:
  - play: 6g6f 4c4d 6i6h 4a4b 6h6g 4b4c 6g5f 4c5d 5f4e 5d6e
  - expect:
      includes: [4e3d, 4e4d, 4e5d, 4e3e, 4e5e, 4e4f]
  - reject: {move: [4e3f, 4e5f], because: shogi.move.gold}
  - play: 4e4d
  - expect:
      includes: [6e5f, 6e6f, 6e7f, 6e5e, 6e7e, 6e6d]
  - reject: {move: [6e5d, 6e7d], because: shogi.move.gold}
  - play: 6e6f
  - reject: {move: 4d4c+, because: shogi.promotion.pieces}
