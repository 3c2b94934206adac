name: A promoted rook that leaves the far corner costs no right (Black)
game: chess
covers: [chess.castling.rights]
start: {fen: r3k2r/8/8/8/8/7K/p7/8 w kq - 0 1}
steps:
  - play: Kg3 a1=R Kg2 Rb1 Kg3
  - expect:
      includes: [e8c8, e8g8]
