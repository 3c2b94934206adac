name: White may not mate by dropping a pawn
game: shogi
covers: [shogi.drop.pawn-mate]
steps:
  - play: 5i4h 3c3d 5g5f 2b4d 4h5g 3a4b 5g4f 4d7g+ 4f4e 7g6g 4e3d 4b3c 3d2c
  - reject: {move: P*2b, because: shogi.drop.pawn-mate}
