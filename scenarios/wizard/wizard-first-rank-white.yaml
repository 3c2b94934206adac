name: A wizard may retreat to its own first rank (White)
game: wizard
covers: [wizard.wizard.last-rank]
start: {fen: 4k3/7p/8/8/8/8/1W6/4K3 w - - 0 1}
steps:
  - play: Wa1 Kd8
  - expect:
      includes: [a1a2, a1b2]
