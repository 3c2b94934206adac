name: It is not mate while a drop can block (Black)
game: shogi
covers: [shogi.check.drop, shogi.end.checkmate]
start: {fen: "k8/9/1G7/9/3R5/9/9/9/8K b p 1"}
steps:
  - play: 6e6a
  - expect:
      outcome: null
      legal: [P*8a, P*7a]
