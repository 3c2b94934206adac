name: Black may not mate by dropping a pawn
game: shogi
covers: [shogi.drop.pawn-mate]
steps:
  - play: 7g7f 5a5b 8h3c+ 5c5d 6i5h 5b5c 6g6f 5c6d 3c4c 6d5e 4c5d 5e6f
  - reject: {move: P*6g, because: shogi.drop.pawn-mate}
  - expect:
      includes: [P*6h, P*6e]
