name: It is not mate while a drop can block (White)
game: shogi
covers: [shogi.check.drop, shogi.end.checkmate]
start: {fen: "k8/9/9/9/5r3/9/7g1/9/8K w P 1"}
steps:
  - play: 4e4i
  - expect:
      outcome: null
      legal: [P*2i, P*3i]
