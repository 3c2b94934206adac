name: Another rook that recaptures on the corner does not bring the right back (White)
game: chess
covers: [chess.castling.rook-captured]
start: {fen: 4k3/1b6/8/7R/8/8/8/4K2R b K - 0 1}
steps:
  - play: Bxh1 Rxh1 Ke7
  - reject: {move: e1g1, because: chess.castling.rook-captured}
