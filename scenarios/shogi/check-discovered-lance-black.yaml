name: A silver steps off the lance's file and uncovers check (Black)
game: shogi
covers: [shogi.check.discovered]
start: {fen: "4k4/9/9/9/4S4/9/4L4/9/K8 b - 1"}
steps:
  - play: 5e4d
  - expect:
      check: true
      legal: [5a4a, 5a6a, 5a4b, 5a6b]
