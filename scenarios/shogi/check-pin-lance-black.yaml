name: A lance pins ahead of it, and a pinned rook keeps to the file (Black)
game: shogi
covers: [shogi.check.pin]
start: {fen: "8k/9/9/4l4/9/9/4R4/9/4K4 b - 1"}
steps:
  - expect:
      includes: [5g5h, 5g5f, 5g5e, 5g5d]
  - reject: {move: [5g4g, 5g9g], because: shogi.check.pin}
