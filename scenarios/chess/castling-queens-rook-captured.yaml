name: Queen's rooks taken on their corners end those rights
game: chess
covers: [chess.castling.rook-captured]
steps:
  - play: g3 g6 b4 b5 Bg2 Bg7 Bxa8 Bxa1
  - expect:
      fen: Bnbqk1nr/p1pppp1p/6p1/1p6/1P6/6P1/P1PPPP1P/bNBQK1NR w Kk - 0 5
