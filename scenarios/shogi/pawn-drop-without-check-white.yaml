name: A pawn drop that takes away the last move, without check, is legal (White)
game: shogi
covers: [shogi.drop.other-mates]
start: {fen: "k8/9/9/9/9/9/9/6g2/8K w p 1"}
steps:
  - expect:
      includes: [P*1g]
