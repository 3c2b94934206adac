name: A lone lion cannot mate (Black)
game: wizard
covers: [wizard.end.material]
start: {fen: 4g3/8/8/2h5/2P5/8/8/4K3 b - - 0 1}
steps:
  - expect:
      outcome: none
  - play: Hxc4!
  - expect:
      outcome: {winner: null, reason: insufficient_material}
