name: Dead ranks bar three kinds of piece, at the far end only (White)
game: shogi
covers: [shogi.drop.dead-rank]
start: {fen: "4k4/9/9/9/9/9/9/9/4K4 w rbgsnlp 1"}
steps:
  - reject: {move: [P*1i, P*9i, L*1i, L*9i, N*1i, N*9i, N*1h, N*9h], because: shogi.drop.dead-rank}
  - expect:
      includes: [P*1h, L*9h, N*1g, P*1a, L*9a, N*9a, S*1i, G*1i, B*9i, R*9i]
