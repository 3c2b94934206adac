name: A strike and a swap advance the other fields
game: wizard
covers: [wizard.charge.every-turn]
start: {fen: 4k3/8/8/8/2P2P2/7p/AN5H/4K3 w - - 0 1, charge: [1, 1, 0, 0]}
steps:
  - play: Hxh3!
  - expect:
      charge: [2, 2, 0, 0]
  - play: Kd8 A@b2
  - expect:
      charge: [3, 3, 0, 0]
