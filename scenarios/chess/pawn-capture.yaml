name: A pawn captures diagonally forward only
game: chess
covers: [chess.pawn.capture]
steps:
  - play: e4 d5 a4 h5
  - reject: {move: [e4f5, a4h5, a4b5], because: chess.pawn.capture}
  - play: e5 d4 c4 f5 Nf3 Nc6 Nxd4 Nxe5 Nxf5 Nd3+ Bxd3 e5 Nd4 e4 Bc2 e3 Be4
  - reject: {move: e3d4, because: chess.pawn.capture}
  - play: exf2+ Kxf2 Qd5 cxd5
