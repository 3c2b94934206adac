name: Both sides capture en passant, to the left and to the right
game: chess
covers: [chess.en-passant.capture, chess.fen.en-passant]
steps:
  - play: e4 a5 e5 d5 exd6
  - expect:
      fen: rnbqkbnr/1pp1pppp/3P4/p7/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 3
  - play: a4 b4 axb3
  - expect:
      fen: rnbqkbnr/1pp1pppp/3P4/8/8/1p6/P1PP1PPP/RNBQKBNR w KQkq - 0 5
  - play: g4 e5 g5 h5 gxh6 e4 d4 exd3
  - expect:
      fen: rnbqkbnr/1pp2pp1/3P3P/8/8/1p1p4/P1P2P1P/RNBQKBNR w KQkq - 0 9
