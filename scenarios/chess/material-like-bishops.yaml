name: A bishop each, on squares of one colour, is a draw
game: chess
covers: [chess.material.bishops]
steps:
  - play: Nc3 d5 Nxd5 Qxd5 e4 Qxd2+ Kxd2 a6 Bxa6 Nxa6 Nh3 Bxh3 gxh3 h5 Qxh5 Rxh5 Rb1 Rxh3 c4 Rxh2 Rxh2 Nh6
  - play: Rxh6 gxh6 c5 Nxc5 Ke1 Rxa2 Bxh6 Nxe4 Bg5 Rxb2 Rxb2 Nxf2 Rxf2 c5 Rxf7 Kxf7 Bxe7 b5 Bxc5 b4
  - play: Bxb4
  - expect:
      outcome: {winner: null, reason: insufficient_material}
