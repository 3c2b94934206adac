name: En passant does not reach around the board's edge
game: chess
covers: [chess.en-passant.immediate]
steps:
  - play: a4 b6 a5 h5
  - reject: [a5h6, a5h7]
  - play: h3 h4 a6 c5 b4 c4 Ra2 e6 d4
  - reject: [h4a3, h4g3]
