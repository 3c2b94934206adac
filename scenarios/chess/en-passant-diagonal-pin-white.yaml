name: A pawn pinned on a diagonal captures en passant only along it (White)
game: chess
covers: [chess.en-passant.king-safety]
start: {fen: 1b2k3/3p1p2/8/4P3/8/6K1/8/8 b - - 0 1}
steps:
  - play: d5
  - expect:
      includes: [e5d6]
  - play: Kh2 f5
  - reject: {move: e5f6, because: chess.en-passant.king-safety}
