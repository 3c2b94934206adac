name: Castling needs every square between king and rook empty
game: chess
covers: [chess.castling.path]
steps:
  - play: e3 e6 Qf3 Qf6 b3 b6 Ba3 Ba6 Be2 Be7
  - reject: {move: [e1c1, e1g1], because: chess.castling.path}
  - play: Nh3
  - reject: {move: [e8c8, e8g8], because: chess.castling.path}
  - play: Nh6 Bf1 Bf8
  - reject: {move: e1g1, because: chess.castling.path}
