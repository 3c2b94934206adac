name: Striking the screen opens the cannon's line (Black)
game: wizard
covers: [wizard.cannon.screen]
start: {fen: 4k3/8/8/8/tnK5/1H6/8/8 w - - 0 1}
steps:
  - expect:
      check: true
  - reject: {move: b3b4, because: wizard.cannon.screen}
