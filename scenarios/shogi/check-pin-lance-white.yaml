name: A lance pins ahead of it, and a pinned rook keeps to the file (White)
game: shogi
covers: [shogi.check.pin]
start: {fen: "4k4/9/4r4/9/9/4L4/9/9/K8 w - 1"}
steps:
  - expect:
      includes: [5c5b, 5c5d, 5c5e, 5c5f]
  - reject: {move: [5c6c, 5c1c], because: shogi.check.pin}
