name: A lone lion cannot mate (White)
game: wizard
covers: [wizard.end.material]
start: {fen: 4k3/8/8/2p5/2H5/8/8/4G3 w - - 0 1}
steps:
  - expect:
      outcome: none
  - play: Hxc5!
  - expect:
      outcome: {winner: null, reason: insufficient_material}
