name: A pawn promotes to an ordinary piece, which may upgrade later
game: wizard
covers: [wizard.chess.promotion, wizard.upgrade.form]
steps:
  - play: a4 h5 a5 h4 a6 h3 axb7 hxg2
  - reject: {move: [b7a8, b7a8e, b7a8w, b7a8k], because: wizard.chess.promotion}
  - play: bxa8=N gxh1=B Nb6 Bc6 Nc4 Rh7 b3 Rh8 d3 Rh7 c4=H
  - expect:
      fen: 1nbqkbn1/p1pppppr/2b5/8/2H5/1P1P4/2P1PP1P/RNBQKBN1 b Q - 0 10
