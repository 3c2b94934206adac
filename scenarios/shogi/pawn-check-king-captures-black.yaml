name: It is no pawn-drop mate when the king can escape by a capture (Black)
game: shogi
covers: [shogi.drop.pawn-check]
start: {fen: "kS7/9/1G7/9/9/9/9/9/8K b P 1"}
steps:
  - play: P*9b
  - expect:
      legal: [9a8a]
  - play: 9a8a
