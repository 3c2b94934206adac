name: Black's phoenix leaves a pawn on d7
game: wizard
covers: [wizard.phoenix.rebirth, wizard.history.powers]
steps:
  - play: g4 e6 a3 Qf6 b3 Qf5 h3 d5 a4 h6 a5 f5=E gxf5
  - expect:
      fen: rnb1kbnr/pppp1pp1/4p2p/P2p1P2/8/1P5P/2PPPP2/RNBQKBNR b KQkq - 0 7
      notation: gxf5~d7=P
