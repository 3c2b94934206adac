name: A captured phoenix leaves a pawn on d2, which may advance two squares
game: wizard
covers: [wizard.phoenix.rebirth, wizard.pawn.double-step, wizard.history.powers]
steps:
  - play: e3 g5 Qf3 a6 Qf4 b6 d4 h6 a3 a5 f4=E gxf4
  - expect:
      fen: rnbqkbnr/2pppp2/1p5p/p7/3P1p2/P3P3/1PPP1PPP/RNB1KBNR w KQkq - 0 7
      notation: gxf4~d2=P
  - play: d5 Ra7 d2d4
