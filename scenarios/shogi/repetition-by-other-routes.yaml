name: Repetitions count however far apart, and by whatever moves
game: shogi
covers: [shogi.repetition.fourfold]
steps:
  - play: 7g7f 3c3d 8h2b+ 3a2b 1g1f
  - play: 8b7b 2h3h 7b6b 3h4h 6b8b 4h2h
  - play: 4a4b 6i6h 5a5b 5i5h 5b5a 5h5i 4b4a 6h6i
  - expect:
      outcome: null
  - play: 8b3b 2h7h 3b8b 7h2h
  - expect:
      outcome: {winner: null, reason: fourfold_repetition}
