name: A knight each plays on
game: chess
covers: [chess.material.sufficient]
steps:
  - play: Nc3 b5 Nxb5 e5 Nxa7 Rxa7 d3 Rxa2 Rxa2 Nh6 Bxh6 gxh6 d4 exd4 Qxd4 Bg7 Qxg7 Qg5 Qxh7 Rxh7 Kd1 Qxg2
  - play: Bxg2 Bb7 Bxb7 d5 Bxd5 c5 Bxf7+ Rxf7 Ra5 Rxf2 Rxc5 Rxh2 Rxh2 Na6 Rxh6 Nxc5 e4 Nxe4 Rd6 Nxd6 c4 Nxc4
  - play: Nh3 Nxb2+
  - expect:
      outcome: none
