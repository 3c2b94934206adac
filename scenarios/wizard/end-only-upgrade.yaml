name: A side whose only move is an upgrade is not stalemated
game: wizard
covers: [wizard.end.power-moves]
start: {fen: 4k3/8/8/2p5/2P5/8/5q2/7K w - - 0 1, charge: [3, 0, 0, 0]}
steps:
  - expect:
      legal: [c4c4]
      outcome: none
