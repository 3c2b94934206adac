name: Running out of time against a bare royal draws
game: wizard
covers: [wizard.end.timeout-material]
clock: 3m
steps:
  - play: Nh3 g5 Nxg5 Bh6 Nxf7 Kxf7 Nc3 Bxd2+ Kxd2 b5 Nxb5 a5 Nxc7 Qxc7 c3 Qxh2 Rxh2 Nh6 Rxh6 Re8 Rxh7+ Kg8
  - play: Rxe7 Rxe7 Qe1 Rxe2+ Qxe2 Na6 Qxa6 Rxa6 Bxa6 Bxa6 c4 Bxc4 Kc3 Bxa2 Rxa2 Kf8 Rxa5 d5 Rxd5 Kg7 Bh6+
  - play: Kxh6 Rh5+ Kxh5 g4+ Kxg4 f3+ Kxf3
  - wait: 3m
  - expect:
      outcome: {winner: null, reason: timeout_insufficient_material}
