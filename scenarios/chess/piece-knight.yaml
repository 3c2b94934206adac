name: A knight leaps over other pieces, and not around the board's edge
game: chess
covers: [chess.piece.knight]
steps:
  - play: Nf3 Nf6 Ne5 Ne4
  - expect:
      includes: [e5c4, e5c6, e5d3, e5d7, e5f3, e5f7, e5g4, e5g6]
  - reject: {move: [e5e6, e5g7, e5d4, b1h3], because: chess.piece.knight}
  - play: Ng6 Nc3 Nxh8 Nxb1
  - reject: {move: [h8a6, h8b7], because: chess.piece.knight}
