name: A lance is not dropped on the last rank, nor a knight on the last two
game: shogi
covers: [shogi.drop.dead-rank]
steps:
  - play: 7g7f 3c3d 8h2b+ 1c1d 2b1a 1d1e 1a2a 9c9d
  - reject: {move: [L*1a, N*1a, N*1b, N*2b], because: shogi.drop.dead-rank}
  - expect:
      includes: [L*1b, N*1c, B*1a]
