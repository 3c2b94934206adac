name: En passant may not clear the rank between a king and a rook (White)
game: chess
covers: [chess.en-passant.king-safety]
start: {fen: 4k3/2p5/8/KP5r/8/8/8/8 b - - 0 1}
steps:
  - play: c5
  - reject: {move: b5c6, because: chess.en-passant.king-safety}
  - expect:
      includes: [b5b6]
