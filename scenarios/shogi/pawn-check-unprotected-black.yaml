name: It is no pawn-drop mate when the king can take the pawn (Black)
game: shogi
covers: [shogi.drop.pawn-check]
start: {fen: "kn7/2G6/9/9/9/9/9/9/8K b P 1"}
steps:
  - play: P*9b
  - expect:
      legal: [9a9b]
  - play: 9a9b
