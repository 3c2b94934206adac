name: A lone bishop cannot mate
game: chess
covers: [openchess.end.material, openchess.end.only]
steps:
  - play: e3 h5 Qxh5 Rxh5 b4 Rxh2 Rxh2 a6 Bxa6 Nxa6 c4 Nxb4 Na3 Nxa2 Rxa2 Rxa3 Bxa3 d5 Bxe7 Qxe7
  - play: cxd5 Qxe3+ dxe3 Bh3 gxh3 Nf6 Re2 Nxd5 Rb2 Nxe3 fxe3 Ba3 Rxb7 f5 Rxc7 Kf8 Rxg7 Kxg7 e4 fxe4
  - play: Rb2 Bxb2 Nf3 exf3 h4 f2+ Kxf2 Kh6 h5 Kxh5
