name: Every promoted piece is demoted when captured (Black)
game: shogi
covers: [shogi.capture.demote]
start: {fen: "8k/9/9/9/R+p+l+n+s+b+r2/9/9/K8/9 b - 1"}
steps:
  - play: 9e8e 1a1b 8e7e 1b1a 7e6e 1a1b 6e5e 1b1a 5e4e 1a1b 4e3e
  - expect:
      fen: 9/8k/9/9/6R2/9/9/K8/9 w RBSNLP 12
