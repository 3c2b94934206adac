name: A position with a piece promoted is a new one
game: shogi
covers: [shogi.repetition.fourfold]
start: {fen: "k8/9/4S4/9/9/9/9/9/8K b - 1"}
steps:
  - play: 5c4d 9a9b 4d5c 9b9a
  - play: 5c4d 9a9b 4d5c 9b9a
  - play: 5c4d 9a9b 4d5c+ 9b9a
  - expect:
      outcome: null
