name: SAN is written for plain moves and captures
game: chess
covers: [chess.san.move]
steps:
  - san: {e2e4: e4, e2e3: e3, g1f3: Nf3}
  - play: e4 d5 Nc3 Nf6 Bc4 b5
  - san: {e4d5: exd5, c3d5: Nxd5, e1e2: Ke2, d1h5: Qh5, a1b1: Rb1}
  - play: Nf3
  - san: {b5c4: bxc4, d5c4: dxc4, c8g4: Bg4, f6e4: Nxe4}
  - play: bxc4
