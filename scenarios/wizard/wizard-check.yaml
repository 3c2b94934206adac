name: A wizard gives check as a pawn does
game: wizard
covers: [wizard.wizard.capture]
steps:
  - play: c4 h6 a3 h5 h3 g6 c4=W g5 Wc5 Rh7 Wc6 Rh8 Wxd7+
  - expect:
      check: true
  - reject: {move: a7a6, because: wizard.wizard.capture}
