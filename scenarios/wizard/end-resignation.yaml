name: A player who resigns loses, and no move follows
game: wizard
covers: [wizard.end.resignation, wizard.end.final]
steps:
  - play: c4
  - resign: black
  - expect:
      outcome: {winner: white, reason: resignation}
  - reject: {move: c7c5, because: wizard.end.final}
