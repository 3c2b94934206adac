name: It is no pawn-drop mate when the king can take the pawn (White)
game: shogi
covers: [shogi.drop.pawn-check]
start: {fen: "k8/9/9/9/9/9/9/6g2/7NK w p 1"}
steps:
  - play: P*1h
  - expect:
      legal: [1i1h]
  - play: 1i1h
