name: Two bishops on one colour play on, since a swap could change that
game: wizard
covers: [wizard.end.material]
start: {fen: 1b2k3/8/8/8/8/8/8/2B1K3 w - - 0 1}
steps:
  - expect:
      outcome: none
