name: A bishop runs along diagonals
game: shogi
covers: [shogi.move.bishop]
steps:
  - play: 7g7f 3c3d
  - expect:
      includes: [8h7g, 8h6f, 8h5e, 8h4d, 8h3c, 8h2b]
  - play: 8h5e 2b4d
  - expect:
      includes: [5e4d, 5e4f, 5e6d, 5e7c, 5e8h]
  - reject: {move: [5e5d, 5e5f, 5e4e, 5e6e], because: shogi.move.bishop}
