name: A lance pins nothing behind it (Black)
game: shogi
covers: [shogi.check.pin]
start: {fen: "8k/9/4K4/9/4G4/9/4l4/9/9 b - 1"}
steps:
  - expect:
      includes: [5e4e, 5e6d]
