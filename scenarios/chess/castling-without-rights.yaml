name: Kings and rooks at home do not castle without the right
game: chess
covers: [chess.castling.rights]
start: {fen: r3k2r/8/8/8/8/8/8/R3K2R w - - 0 1}
steps:
  - reject: {move: [e1g1, e1c1], because: chess.castling.rights}
  - play: Ra2
  - reject: {move: [e8g8, e8c8], because: chess.castling.rights}
