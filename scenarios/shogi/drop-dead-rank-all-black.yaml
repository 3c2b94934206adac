name: Dead ranks bar three kinds of piece, at the far end only (Black)
game: shogi
covers: [shogi.drop.dead-rank]
start: {fen: "4k4/9/9/9/9/9/9/9/4K4 b RBGSNLP 1"}
steps:
  - reject: {move: [P*9a, P*1a, L*9a, L*1a, N*9a, N*1a, N*9b, N*1b], because: shogi.drop.dead-rank}
  - expect:
      includes: [P*9b, L*1b, N*9c, P*9i, L*1i, N*1i, S*9a, G*9a, B*1a, R*1a]
