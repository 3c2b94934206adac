name: A cannon jumps in all four directions, over any friend, and not diagonally (White)
game: wizard
covers: [wizard.cannon.jump]
start: {fen: 7k/8/3p1p2/3PP3/1pNTKp2/3W4/3b4/8 w - - 0 1}
steps:
  - expect:
      includes: [d4d6, d4b4, d4f4, d4d2]
  - reject: {move: d4f6, because: wizard.cannon.move}
