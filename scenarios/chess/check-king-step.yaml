name: The king may not step into an attack, or take a guarded piece
game: chess
covers: [chess.check.king-step]
steps:
  - play: e4 e5 Bc4 Ke7 Qh5 a6 Ke2
  - reject: {move: e7e6, because: chess.check.king-step}
  - play: Ke8 Bxf7+
  - reject: {move: e8f7, because: chess.check.king-step}
  - play: Ke7 Ke3 Kd6
  - reject: {move: [e3d4, e3f4], because: chess.check.king-step}
