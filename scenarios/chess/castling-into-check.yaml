name: A king may not castle onto an attacked square
game: chess
covers: [chess.castling.into-check]
steps:
  - play: e4 e5 f4 f5 Nh3 Nh6 Bc4 Bc5
  - reject: {move: e1g1, because: chess.castling.into-check}
  - play: a3
  - reject: {move: e8g8, because: chess.castling.into-check}
