name: Undo restores the game after each kind of move
game: shogi
covers: [shogi.undo.position]
steps:
  - play: 7g7f
  - take-back
  - play: 7g7f 3c3d 8h2b+
  - take-back
  - play: 8h2b
  - take-back
  - play: 8h3c+
  - take-back
  - play: 8h2b+ 3a2b
  - take-back
  - play: 8b2b B*4e
  - take-back
  - play: B*3c 2a3c
  - take-back: 3
  - play: 3a2b
  - expect: {fen: lnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL b Bb}
