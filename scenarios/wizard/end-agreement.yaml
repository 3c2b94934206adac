name: An accepted offer draws
game: wizard
covers: [wizard.end.agreement]
steps:
  - play: c4
  - offer-draw: white
  - accept-draw: black
  - expect:
      outcome: {winner: null, reason: agreement}
