name: Each kind of piece lights what it can reach
game: chess
covers: [openchess.hint.complete, openchess.hint.quiet, openchess.hint.capture, openchess.hint.origin]
steps:
  - play: e4 d5 Qh5 Qd6 Bb5+ Nc6 Nf3 Bg4 a4 a5 Ra3 Ra6
  - lift: h5
  - expect:
      leds: |
        . . . . . . . .
        . . . . . R . R
        . . . . . . W W
        . . . R W W W W
        . . . . . . R W
        . . . . . . . W
        . . . . . . . .
        . . . . . . . .
  - place: h5
  - play: Re3 Rb6 Ke2 Kd8 Bxc6 Bxf3+ Rxf3 Rxc6 Qxd5 Qxd5
