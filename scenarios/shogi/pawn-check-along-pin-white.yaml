name: It is no pawn-drop mate when a pinned rook can capture along its pin (White)
game: shogi
covers: [shogi.drop.pawn-check]
start: {fen: "k8/9/9/8l/9/8R/7g1/9/7NK w p 1"}
steps:
  - play: P*1h
  - expect:
      legal: [1f1h]
  - play: 1f1h
