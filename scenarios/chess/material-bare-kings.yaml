name: Two kings alone are a draw
game: chess
covers: [chess.material.lone-minor]
steps:
  - play: c4 d5 cxd5 Qxd5 Qc2 Qxg2 Qxc7 Qxg1 Qxb7 Qxh2 Qxb8 Qe5 Qxc8+ Rxc8 Rxh7 Qxb2 Rxh8 Qxa2 Rxg8 Qxd2+ Kxd2
  - play: Rxc1 Rxg7 Rxb1 Rxf7 Rxf1 Rxf8+ Kxf8 Rxa7 Rxf2 Rxe7 Rxe2+ Kxe2
  - expect:
      outcome: none
  - play: Kxe7
  - expect:
      outcome: {winner: null, reason: insufficient_material}
