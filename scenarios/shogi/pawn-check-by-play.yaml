name: A pawn may be dropped with check when the king can get away
game: shogi
covers: [shogi.drop.pawn-check]
steps:
  - play: 7g7f 5a5b 8h3c+ 5c5d 6g6f 5b5c 3c2d 5c6d 1g1f 6d5e 9g9f 5e6f P*6g
  - expect:
      check: true
  - play: 6f6g
