name: Hands that differ only in the number of pawns make different positions (White)
game: shogi
covers: [shogi.repetition.hands]
start: {fen: "4k4/9/9/9/9/9/9/9/4K4 w P5p 1"}
steps:
  - play: P*5h 5i5h 5a6a 5h6h 6a5a 6h5i
  - play: P*5h 5i5h 5a6a 5h6h 6a5a 6h5i
  - play: P*5h 5i5h 5a6a 5h6h 6a5a 6h5i
  - expect:
      outcome: null
