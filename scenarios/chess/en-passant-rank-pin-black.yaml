name: En passant may not clear the rank between a king and a rook (Black)
game: chess
covers: [chess.en-passant.king-safety]
start: {fen: 8/8/8/8/kp5R/8/2P5/4K3 w - - 0 1}
steps:
  - play: c4
  - reject: {move: b4c3, because: chess.en-passant.king-safety}
  - expect:
      includes: [b4b3]
