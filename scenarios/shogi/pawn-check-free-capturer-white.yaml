name: It is no pawn-drop mate when the pawn can be captured (White)
game: shogi
covers: [shogi.drop.pawn-check]
start: {fen: "k8/9/9/9/9/9/7g1/9/7GK w p 1"}
steps:
  - play: P*1h
  - expect:
      legal: [2i1h]
  - play: 2i1h
