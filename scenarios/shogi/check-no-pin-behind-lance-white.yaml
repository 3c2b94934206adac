name: A lance pins nothing behind it (White)
game: shogi
covers: [shogi.check.pin]
start: {fen: "9/9/4L4/9/4g4/9/4k4/9/K8 w - 1"}
steps:
  - expect:
      includes: [5e6e, 5e4f]
