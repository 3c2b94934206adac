name: King and knight against king is a draw
game: chess
covers: [chess.material.lone-minor]
steps:
  - play: g3 Na6 b4 Nxb4 d3 Nxa2 Rxa2 b6 Rxa7 Rxa7 Ba3 Rxa3 Nxa3 b5 Nxb5 Nf6 Nxc7+ Qxc7 Bg2 Qxg3 fxg3 d5 Bxd5
  - play: Nxd5 c3 Nxc3 Qa1 Nxe2 Nxe2 f5 Qxg7 Bxg7 g4 fxg4 h3 gxh3 Rxh3 Bxh3 d4 Bxd4 Nxd4 Bf5 Nxf5 Kf7 Nxe7 Rg8
  - play: Nxg8 h6
  - play: Nxh6+
  - expect:
      outcome: {winner: null, reason: insufficient_material}
