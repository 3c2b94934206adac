name: It is no pawn-drop mate when the pawn cuts its own rook's line (White)
game: shogi
covers: [shogi.drop.pawn-check]
start: {fen: "k8/9/9/9/9/9/9/8r/3NKN3 w p 1"}
steps:
  - play: P*5h
  - expect:
      legal: [5i6h]
  - play: 5i6h
