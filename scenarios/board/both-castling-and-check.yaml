name: Castling gives check with the rook
game: chess
covers: [openchess.check.blink, openchess.castling.complete]
steps:
  - play: f4 f5 e4 fxe4 Nh3 Kf7 Bc4+ e6 f5 a6 fxe6+ Kf6 O-O+ Ke7
