name: It is no pawn-drop mate when a pinned rook can capture along its pin (Black)
game: shogi
covers: [shogi.drop.pawn-check]
start: {fen: "kn7/9/1G7/r8/9/L8/9/9/8K b P 1"}
steps:
  - play: P*9b
  - expect:
      legal: [9d9b]
  - play: 9d9b
