name: Another rook that recaptures on the corner does not bring the right back (Black)
game: chess
covers: [chess.castling.rook-captured]
start: {fen: 4k2r/8/8/8/7r/8/1B6/4K3 w k - 0 1}
steps:
  - play: Bxh8 Rxh8 Ke2
  - reject: {move: e8g8, because: chess.castling.rook-captured}
