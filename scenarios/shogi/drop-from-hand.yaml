name: Only a piece in hand is dropped, and it leaves the hand
game: shogi
covers: [shogi.drop.from-hand]
steps:
  - reject: {move: B*5e, because: shogi.drop.from-hand}
  - play: 7g7f 3c3d 8h2b+ 3a2b
  - reject: {move: R*5e, because: shogi.drop.from-hand}
  - play: B*4e
  - expect:
      fen: lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b 6
  - play: 1c1d
  - reject: {move: B*5e, because: shogi.drop.from-hand}  # the bishop left in hand is White's
