name: A silver steps off the lance's file and uncovers check (White)
game: shogi
covers: [shogi.check.discovered]
start: {fen: "8k/9/4l4/9/4s4/9/9/9/4K4 w - 1"}
steps:
  - play: 5e6f
  - expect:
      check: true
      legal: [5i6i, 5i4i, 5i6h, 5i4h]
