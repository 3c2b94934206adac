name: A bishop each, on squares of different colours, plays on
game: chess
covers: [chess.material.bishops]
steps:
  - play: g3 g5 h4 gxh4 gxh4 h5 Nf3 e5 Nxe5 Qxh4 Nxd7 Bxd7 Rxh4 Nh6 Rxh5 Be7 Rxh6 Rxh6 a3 Bxa3 Nxa3 b5 Nxb5
  - play: Bxb5 Rxa7 Bxe2 Rxa8 Bxd1 Rxb8+ Kd7 Be2 Bxe2 Rb6 Rxb6 d3 Bxd3 b4 Rxb4 Bh6 Bxc2 f4 Rxf4 Bxf4 f5 Bxc7
  - play: f4 Bxf4
  - expect:
      outcome: none
