name: A king that has gone and come back may not castle
game: chess
covers: [chess.castling.king-moved]
steps:
  - play: e4 e5 Nf3 Nf6 Bc4 Bc5 Ke2 Kf8 Ke1 Ke8
  - expect:
      fen: rnbqk2r/pppp1ppp/5n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w - - 8 6
  - reject: {move: e1g1, because: chess.castling.king-moved}
  - play: a3
  - reject: {move: e8g8, because: chess.castling.king-moved}
