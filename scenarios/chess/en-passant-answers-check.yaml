name: En passant may take a pawn that gives check
game: chess
covers: [chess.en-passant.king-safety, chess.check.evade]
steps:
  - play: e4 a6 e5 a5 Ke2 h6 Ke3 h5 Ke4 d5+
  - expect:
      check: true
      includes: [e5d6]
  - play: exd6
