name: A lance runs straight ahead, and never back
game: shogi
covers: [shogi.move.lance]
steps:
  - play: 1g1f 9c9d 1f1e 9d9e
  - expect:
      includes: [1i1h, 1i1g, 1i1f]
  - play: 1i1f
  - expect:
      includes: [9a9b, 9a9c, 9a9d]
  - play: 9a9d
  - reject: {move: [1f1g, 1f2f, 1f2e], because: shogi.move.lance}
  - play: 5g5f
  - reject: {move: [9d9c, 9d8d, 9d8e], because: shogi.move.lance}
