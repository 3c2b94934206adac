name: A silver has five steps
game: shogi
covers: [shogi.move.silver]
steps:
  - play: 6g6f 4c4d 7i6h 3a4b 6h6g 4b4c 6g5f 4c5d 5f4e 5d6e
  - expect:
      includes: [4e3d, 4e4d, 4e5d, 4e3f, 4e5f]
  - reject: {move: [4e3e, 4e5e, 4e4f], because: shogi.move.silver}
  - play: 1g1f
  - expect:
      includes: [6e5f, 6e6f, 6e7f, 6e5d, 6e7d]
  - reject: {move: [6e5e, 6e7e, 6e6d], because: shogi.move.silver}
