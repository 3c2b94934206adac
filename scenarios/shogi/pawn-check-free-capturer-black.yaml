name: It is no pawn-drop mate when the pawn can be captured (Black)
game: shogi
covers: [shogi.drop.pawn-check]
start: {fen: "kg7/9/1G7/9/9/9/9/9/8K b P 1"}
steps:
  - play: P*9b
  - expect:
      legal: [8a9b]
  - play: 8a9b
