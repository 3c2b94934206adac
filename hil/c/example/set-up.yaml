name: A starting square goes dark when its piece is placed
game: chess
board: power-on
steps:
  - place: a1 e7
  - expect:
      leds: |
        R R R R R R R R
        R R R R . R R R
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        W W W W W W W W
        . W W W W W W W
