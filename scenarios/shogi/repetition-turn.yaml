name: The same board twice with each side to move is no draw
game: shogi
covers: [shogi.repetition.turn]
steps:
  - play: 5i5h 5a5b 5h5i 5b5a
  - play: 5i5h 5a5b 5h4h 5b5a 4h5i  # Black loses a move
  - play: 5a5b 5i5h 5b5a 5h5i
  - expect:
      outcome: null
