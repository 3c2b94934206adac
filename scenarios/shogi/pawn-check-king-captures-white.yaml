name: It is no pawn-drop mate when the king can escape by a capture (White)
game: shogi
covers: [shogi.drop.pawn-check]
start: {fen: "k8/9/9/9/9/9/7g1/9/7sK w p 1"}
steps:
  - play: P*1h
  - expect:
      legal: [1i2i]
  - play: 1i2i
