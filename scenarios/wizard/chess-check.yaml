name: A check must be answered, and a pin holds
game: wizard
covers: [wizard.chess.check]
steps:
  - play: e4 d5 Bb5+
  - expect:
      check: true
      legal: [c7c6, b8c6, b8d7, c8d7, d8d7]
  - play: Nc6 a3
  - reject: {move: c6d4, because: wizard.chess.check}
