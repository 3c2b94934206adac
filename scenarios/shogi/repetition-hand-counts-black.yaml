name: Hands that differ only in the number of pawns make different positions (Black)
game: shogi
covers: [shogi.repetition.hands]
start: {fen: "4k4/9/9/9/9/9/9/9/4K4 b 5Pp 1"}
steps:
  - play: P*5b 5a5b 5i4i 5b4b 4i5i 4b5a
  - play: P*5b 5a5b 5i4i 5b4b 4i5i 4b5a
  - play: P*5b 5a5b 5i4i 5b4b 4i5i 4b5a
  - expect:
      outcome: null
