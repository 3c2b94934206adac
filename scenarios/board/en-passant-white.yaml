name: White takes en passant
game: chess
covers:
  - openchess.en-passant.offered
  - openchess.en-passant.pink
  - openchess.en-passant.victim
  - openchess.en-passant.complete
  - openchess.firmware.running
steps:
  - play: e4 a6 e5 d5
  - lift: e5
  - expect:
      leds: {e5: white, e6: white, d6: pink}
  - place: d6
  - lift: d5
  # The queen passes over the square that the pawn has left.
  - play: Qxd6 a3 Qd4
