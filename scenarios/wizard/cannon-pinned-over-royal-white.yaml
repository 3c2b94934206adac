name: A pinned cannon may not jump over its own royal (White)
game: wizard
covers: [wizard.cannon.king-safety]
start: {fen: r6k/8/8/T7/K7/b7/8/8 w - - 0 1}
steps:
  - reject: {move: a5a3, because: wizard.cannon.king-safety}
  - expect:
      includes: [a5a8]
