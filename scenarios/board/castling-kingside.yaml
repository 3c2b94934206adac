name: Both sides castle kingside
game: chess
covers:
  - openchess.castling.offered
  - openchess.castling.rook
  - openchess.castling.complete
  - openchess.serial.castling
steps:
  - play: e4 e5 Nf3 Nf6 Bc4 Bc5
  - lift: e1
  - expect:
      leds: {e1: white, e2: white, f1: white, g1: white}
  - place: g1
  - lift: h1
  - place: f1
  - play: O-O Re1 Re8 Kh1 Kh8
