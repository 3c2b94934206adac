name: The queen slides along ranks, files and diagonals
game: chess
covers: [chess.piece.queen]
steps:
  - play: e3 e6 Qg4 Qf6
  - expect:
      includes: [g4a4, g4h4, g4g7, g4g3, g4d1, g4h5, g4e6, g4h3]
  - reject: {move: [g4e5, g4h6, g4a5], because: chess.piece.queen}
  - play: Qa4 Qxb2 Qxa7 Qxa1
