name: A lone knight cannot mate
game: chess
covers: [openchess.end.material, openchess.end.only]
steps:
  - play: g4 h5 gxh5 Rxh5 a4 Rxh2 Rxh2 b5 axb5 Bb7 Rxa7 Rxa7 e4 Bxe4 Nh3 Bxc2 Qxc2 d6 Qxc7 Qxc7
  - play: Bd3 Qxc1+ Ke2 Qxb1 Bxb1 Ra6 bxa6 Nxa6 d4 e5 dxe5 dxe5 Bg6 fxg6 b4 Nxb4 f4 exf4 Nxf4 Na6
  - play: Nxg6 Nb4 Nxf8 Kxf8 Rh6 Nxh6 Kf3 Kf7 Kf4 Nf5 Kxf5 g5 Kxg5
