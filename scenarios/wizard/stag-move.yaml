name: A stag moves as a king, and may not be left in check
game: wizard
covers: [wizard.stag.move]
steps:
  - play: d3 a6 Kd2 h6 Kc3 b6 Kc4 g6 a3 Ra7 h3 Ra8 c4=G Ra7
  - expect:
      includes: [c4b3, c4c3, c4d4, c4d5]
  - reject: {move: c4e4, because: wizard.stag.move}
  - reject: {move: [c4b5, c4c5], because: wizard.chess.check}
  - play: Gd4 Bg7+
  - expect:
      check: true
  - reject: {move: a3a4, because: wizard.chess.check}
