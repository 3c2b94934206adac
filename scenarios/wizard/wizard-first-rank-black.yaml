name: A wizard may retreat to its own first rank (Black)
game: wizard
covers: [wizard.wizard.last-rank]
start: {fen: 4k3/1w6/8/8/8/8/7P/4K3 b - - 0 1}
steps:
  - play: Wa8 Kd1
  - expect:
      includes: [a8a7, a8b7]
