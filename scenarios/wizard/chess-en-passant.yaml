name: Pawns capture en passant, at once or not at all
game: wizard
covers: [wizard.chess.en-passant]
steps:
  - play: e4 a5 e5 d5 exd6 a4 b4 h6 h3
  - reject: {move: a4b3, because: wizard.chess.en-passant}
  - expect:
      fen: rnbqkbnr/1pp1ppp1/3P3p/8/pP6/7P/P1PP1PP1/RNBQKBNR b KQkq - 0 5
