name: Perpetual check is a draw like any other repetition
game: shogi
covers: [shogi.repetition.perpetual-check]
steps:
  - play: 7g7f 3c3d 8h3c+ 5a5b 3c4c
  - play: 5b5a 4c3c 5a5b 3c4c
  - play: 5b5a 4c3c 5a5b 3c4c
  - play: 5b5a 4c3c 5a5b 3c4c
  - expect:
      outcome: {winner: null, reason: fourfold_repetition}
