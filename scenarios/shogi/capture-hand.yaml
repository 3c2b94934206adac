name: A captured piece enters the capturer's hand
game: shogi
covers: [shogi.capture.hand, shogi.promotion.result]
steps:
  - play: 7g7f 3c3d 8h2b
  - expect:
      fen: lnsgkgsnl/1r5B1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w B 4
  - play: 3a2b
  - expect:
      fen: lnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL b Bb 5
      includes: [B*5e]
