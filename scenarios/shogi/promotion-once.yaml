name: A promoted piece does not promote again
game: shogi
covers: [shogi.promotion.pieces]
steps:
  - play: 7g7f 3c3d 8h2b+ 4a3b
  - expect:
      includes: [2b3b, 2b1a]
  - reject: {move: [2b3b+, 2b1a+], because: shogi.promotion.pieces}
