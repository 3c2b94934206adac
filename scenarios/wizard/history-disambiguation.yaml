name: A swap names its jester only when another could make it too
game: wizard
covers: [wizard.history.san]
start: {fen: 4k3/8/8/8/3APA2/8/8/4K3 w - - 0 1}
steps:
  - play: d4e4
  - expect:
      notation: Ad@e4
