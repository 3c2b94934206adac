name: The square ahead of a lion can give mate (White)
game: wizard
covers: [wizard.end.checkmate, wizard.lion.attack]
start: {fen: 6rk/6p1/6P1/6H1/8/8/8/K7 w - - 0 1}
steps:
  - play: Hh7#
  - expect:
      outcome: {winner: white, reason: checkmate}
