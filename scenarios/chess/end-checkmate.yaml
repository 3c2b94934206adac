name: Scholar's mate wins for White
game: chess
covers: [chess.end.checkmate, chess.end.final]
steps:
  - play: e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#
  - expect:
      legal: []
      outcome: {winner: white, reason: checkmate}
  - reject: [e8f7, e8e7]
