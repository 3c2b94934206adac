name: Striking the screen opens the cannon's line (White)
game: wizard
covers: [wizard.cannon.screen]
start: {fen: 8/8/1h6/TNk5/8/8/8/4K3 b - - 0 1}
steps:
  - expect:
      check: true
  - reject: {move: b6b5, because: wizard.cannon.screen}
