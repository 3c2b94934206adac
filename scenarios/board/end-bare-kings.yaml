name: Two bare kings are a draw
game: chess
covers: [openchess.end.material, openchess.serial.draw, openchess.end.final]
steps:
  - play: c4 d5 cxd5 Qxd5 Qc2 Qxg2 Qxc7 Qxg1 Qxb7 Qxh2 Qxb8 Qe5 Qxc8+ Rxc8 Rxh7 Qxb2 Rxh8 Qxa2 Rxg8 Qxd2+
  - play: Kxd2 Rxc1 Rxg7 Rxb1 Rxf7 Rxf1 Rxf8+ Kxf8 Rxa7 Rxf2 Rxe7 Rxe2+ Kxe2 Kxe7
  - lift: e2
