name: A refused move or drop changes neither the board nor the hands
game: shogi
covers: [shogi.move.refused]
steps:
  - play: 7g7f 3c3d 8h2b+ 3a2b
  - reject: [B*5c, R*5e, 2h2c, 2g2f+]
  - expect:
      fen: lnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL b Bb 5
  - play: B*4e
