name: Rooks taken on their corners end those rights
game: chess
covers: [chess.castling.rook-captured]
steps:
  - play: b3 b6 g4 g5 Bb2 Bb7 Bxh8 Bxh1 Nh3 Nh6 e3 e6 Be2 Be7
  - expect:
      fen: rn1qk2B/p1ppbp1p/1p2p2n/6p1/6P1/1P2P2N/P1PPBP1P/RN1QK2b w Qq - 2 8
  - reject: {move: e1g1, because: chess.castling.rook-captured}
  - play: a3
  - reject: {move: e8g8, because: chess.castling.rook-captured}
