name: A pawn is not dropped on the last rank
game: shogi
covers: [shogi.drop.dead-rank]
steps:
  - play: 2g2f 3c3d 2f2e 2a3c 2e2d 2c2d 2h2d 1c1d 9g9f 2b1c
  - reject: {move: P*2a, because: shogi.drop.dead-rank}
  - play: P*2b
