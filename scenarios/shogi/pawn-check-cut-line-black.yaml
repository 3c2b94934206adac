name: It is no pawn-drop mate when the pawn cuts its own rook's line (Black)
game: shogi
covers: [shogi.drop.pawn-check]
start: {fen: "3nkn3/R8/9/9/9/9/9/9/8K b P 1"}
steps:
  - play: P*5b
  - expect:
      legal: [5a4b]
  - play: 5a4b
