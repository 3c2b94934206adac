name: A pawn pinned on a diagonal captures en passant only along it (Black)
game: chess
covers: [chess.en-passant.king-safety]
start: {fen: 8/8/6k1/8/4p3/8/3P1P2/1B2K3 w - - 0 1}
steps:
  - play: d4
  - expect:
      includes: [e4d3]
  - play: Kh7 f4
  - reject: {move: e4f3, because: chess.en-passant.king-safety}
