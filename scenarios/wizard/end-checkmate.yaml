name: Checkmate wins
game: wizard
covers: [wizard.end.checkmate, wizard.end.final]
steps:
  - play: f3 e5 g4 Qh4#
  - expect:
      legal: []
      outcome: {winner: black, reason: checkmate}
  - reject: [a2a3, e1f2]
