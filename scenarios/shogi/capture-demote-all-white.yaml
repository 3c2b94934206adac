name: Every promoted piece is demoted when captured (White)
game: shogi
covers: [shogi.capture.demote]
start: {fen: "9/8k/9/9/2+R+B+S+N+L+Pr/9/9/9/K8 w - 1"}
steps:
  - play: 1e2e 9i9h 2e3e 9h9i 3e4e 9i9h 4e5e 9h9i 5e6e 9i9h 6e7e
  - expect:
      fen: 9/8k/9/9/2r6/9/9/K8/9 b rbsnlp 12
