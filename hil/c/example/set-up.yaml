name: Each starting square goes dark when its piece is placed
game: chess
board: power-on
steps:
  - place: a1 b1 c1 d1 e1 f1 g1 h1 a2 b2 c2 d2 e2 f2 g2 h2 a7 b7 c7 d7 e7 f7 g7 h7 a8 b8 c8 d8
  - lift: b1
  - expect:
      leds: {b1: white, e8: red, f8: red, g8: red, h8: red}
