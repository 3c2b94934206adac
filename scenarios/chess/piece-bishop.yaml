name: A bishop slides along diagonals
game: chess
covers: [chess.piece.bishop]
steps:
  - play: e4 e5 Bc4 Bc5
  - expect:
      includes: [c4f7, c4a6, c4b3, c4f1]
  - reject: {move: [c4c3, c4d4, c4d6], because: chess.piece.bishop}
  - play: Bxf7+ Kxf7 a3 Bxa3
