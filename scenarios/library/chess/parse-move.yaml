name: SAN is read for plain moves and captures
game: chess
covers: [chess.san.read]
steps:
  - parse: {e4: e2e4, e3: e2e3, Nf3: g1f3}
  - play: e4 d5 Nc3 Nf6 Bc4 b5
  - parse: {exd5: e4d5, Nxd5: c3d5, Ke2: e1e2, Qh5: d1h5, Rb1: a1b1}
  - play: Nf3
  - parse: {bxc4: b5c4, dxc4: d5c4, Bg4: c8g4, Nxe4: f6e4}
  - play: bxc4
