name: A pinned cannon may not jump over its own royal (Black)
game: wizard
covers: [wizard.cannon.king-safety]
start: {fen: 8/8/B7/k7/t7/8/8/R6K b - - 0 1}
steps:
  - reject: {move: a4a6, because: wizard.cannon.king-safety}
  - expect:
      includes: [a4a1]
