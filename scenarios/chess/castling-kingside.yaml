name: Both sides castle short
game: chess
covers: [chess.castling.move, chess.fen.halfmove]
steps:
  - play: e4 e5 Nf3 Nf6 Bc4 Bc5 O-O
  - expect:
      fen: rnbqk2r/pppp1ppp/5n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 5 4
  - play: O-O
  - expect:
      fen: rnbq1rk1/pppp1ppp/5n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 w - - 6 5
