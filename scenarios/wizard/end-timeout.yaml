name: Only the mover's clock runs, and it loses at zero
game: wizard
covers: [wizard.end.timeout, wizard.clock.run]
clock: 3m
steps:
  - wait: 900ms
  - play: c4
  - expect:
      clocks: {white: 2m59s100ms, black: 3m}
  - wait: 3m
  - expect:
      outcome: {winner: white, reason: timeout}
