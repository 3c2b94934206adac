name: Loyd's stalemate is a draw
game: chess
covers: [openchess.end.stalemate, openchess.serial.stalemate, openchess.end.draw-fireworks]
steps:
  - play: e3 a5 Qh5 Ra6 Qxa5 h5 h4 Rah6 Qxc7 f6 Qxd7+ Kf7 Qxb7 Qd3 Qxb8 Qh7 Qxc8 Kg6 Qe6
