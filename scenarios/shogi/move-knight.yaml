name: A knight has two jumps, both forward
game: shogi
covers: [shogi.move.knight]
steps:
  - play: 7g7f 3c3d 8i7g 2a3c
  - expect:
      includes: [7g6e, 7g8e]
  - reject: {move: [7g8i, 7g5f, 7g9f], because: shogi.move.knight}
  - play: 7g6e
  - expect:
      includes: [3c4e, 3c2e]
  - reject: {move: [3c2a, 3c5d, 3c1d], because: shogi.move.knight}
