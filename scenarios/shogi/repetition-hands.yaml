name: The same board four times is no draw when pawns have changed hands
game: shogi
covers: [shogi.repetition.hands]
steps:
  - play: 2g2f 8c8d 2f2e 8d8e 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 2d2h 8f8b
  - play: P*8c 8b8c 5i5h 8c8d 5h5i 8d8b
  - play: P*8c 8b8c 5i5h 8c8d 5h5i 8d8b
  - play: 5i5h 5a5b 5h5i 5b5a
  - expect:
      fen: lnsgkgsnl/1r5b1/p1ppppp1p/9/9/9/P1PPPPP1P/1B5R1/LNSGKGSNL b 4p 29
      outcome: null
