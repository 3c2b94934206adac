name: A piece dropped in the zone promotes only on a later move
game: shogi
covers: [shogi.drop.unpromoted]
steps:
  - play: 7g7f 3c3d 8h2b+ 3a2b B*3b B*7h
  - expect:
      fen: lnsgkg1nl/1r4Bs1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/2b4R1/LNSGKGSNL b - 7
      includes: [3b2a, 3b2a+]
