name: Every kind of piece captures by displacement
game: chess
covers: [chess.move.capture]
steps:
  - play: e4 d5 exd5 Qxd5 Nc3 Qxg2 Bxg2 Bh3 Nxh3 h5 Qxh5 Rxh5 Bxb7 Rxh3 Bxa8 Rxh2 Rxh2 e6 a3 Bc5 a4 Bxf2+ Kxf2
  - expect:
      fen: Bn2k1n1/p1p2pp1/4p3/8/P7/2N5/1PPP1K1R/R1B5 b - - 0 12
