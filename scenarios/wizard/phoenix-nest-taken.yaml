name: No pawn appears while the nest is occupied, then or later
game: wizard
covers: [wizard.phoenix.nest]
steps:
  - play: e3 g5 Qf3 a6 Qf4 b6 a3 h6 b3 a5 f4=E gxf4 d4
  - expect:
      fen: rnbqkbnr/2pppp2/1p5p/p7/3P1p2/PP2P3/2P2PPP/RNB1KBNR b KQkq d3 0 7
