name: A tokin leaves its file open to a pawn drop
game: shogi
covers: [shogi.drop.nifu-tokin]
steps:
  - play: 2g2f 8c8d 2f2e 8d8e 2e2d 8e8f 2d2c+ 8f8g+
  - expect:
      includes: [P*2d, P*2g]
  - play: P*2d
  - expect:
      includes: [P*8f, P*8c]
  - play: P*8f
