name: A captured horse is a bishop again
game: shogi
covers: [shogi.capture.demote]
steps:
  - play: 7g7f 3c3d 8h2b+ 3a2b
  - expect:
      fen: lnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL b Bb 5
  - play: 1g1f B*5e
  - expect:
      fen: lnsgkg1nl/1r5s1/pppppp1pp/6p2/4b4/2P5P/PP1PPPPP1/7R1/LNSGKGSNL b B 7
