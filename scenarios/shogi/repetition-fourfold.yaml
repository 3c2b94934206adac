name: The initial position counts, and its fourth occurrence draws
game: shogi
covers: [shogi.repetition.fourfold]
steps:
  - play: 5i5h 5a5b 5h5i 5b5a
  - play: 5i5h 5a5b 5h5i 5b5a
  - expect:
      outcome: null  # three times is not enough
  - play: 5i5h 5a5b 5h5i
  - expect:
      outcome: null
  - play: 5b5a
  - expect:
      outcome: {winner: null, reason: fourfold_repetition}
