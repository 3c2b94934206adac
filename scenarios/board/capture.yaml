name: A capture is attacker up, victim up, attacker down
game: chess
covers: [openchess.move.capture, openchess.hint.capture]
steps:
  - play: e4 d5
  - lift: e4
  - expect:
      leds: {e4: white, e5: white, d5: red}
  - lift: d5
  - place: d5
  - play: Qxd5
