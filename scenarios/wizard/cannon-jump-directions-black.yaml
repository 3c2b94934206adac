name: A cannon jumps in all four directions, over any friend, and not diagonally (Black)
game: wizard
covers: [wizard.cannon.jump]
start: {fen: 8/3B4/3w4/1PntkP2/3pp3/3P1P2/8/7K b - - 0 1}
steps:
  - expect:
      includes: [d5d3, d5b5, d5f5, d5d7]
  - reject: {move: d5f3, because: wizard.cannon.move}
