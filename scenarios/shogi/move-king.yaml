name: A king steps one square any way
game: shogi
covers: [shogi.move.king]
steps:
  - play: 5g5f 5c5d
  - reject: {move: 5i5g, because: shogi.move.king}
  - play: 5i5h 5a5b
  - expect:
      includes: [5h4h, 5h6h, 5h5g, 5h5i]
  - play: 5h5g 5b5c
  - expect:
      includes: [5g4f, 5g6f, 5g4h, 5g6h]
  - play: 5g4f
  - expect:
      includes: [5c4d, 5c6d, 5c4b, 5c5b, 5c6b]
