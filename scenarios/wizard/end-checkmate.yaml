name: Checkmate wins
game: wizard
covers: [wizard.end.checkmate]
steps:
  - play: f3 e5 g4 Qh4#
  - expect:
      legal: []
      outcome: {winner: black, reason: checkmate}
