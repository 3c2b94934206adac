name: A lifted pawn lights its two squares, and its move is confirmed
game: chess
covers:
  - openchess.move.confirm
  - openchess.hint.origin
  - openchess.hint.quiet
  - openchess.hint.complete
  - openchess.move.accept
  - openchess.turn.switch
steps:
  - lift: e2
  - expect:
      leds: {e2: white, e3: white, e4: white}
  - place: e4
  - expect:
      leds: |
        R R R R R R R R
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
