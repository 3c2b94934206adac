name: The square ahead of a lion can give mate (Black)
game: wizard
covers: [wizard.end.checkmate, wizard.lion.attack]
start: {fen: k7/8/8/8/6h1/6p1/6P1/6RK b - - 0 1}
steps:
  - play: Hh2#
  - expect:
      outcome: {winner: black, reason: checkmate}
