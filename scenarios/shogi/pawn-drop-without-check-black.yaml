name: A pawn drop that takes away the last move, without check, is legal (Black)
game: shogi
covers: [shogi.drop.other-mates]
start: {fen: "k8/2G6/9/9/9/9/9/9/8K b P 1"}
steps:
  - expect:
      includes: [P*9c]
