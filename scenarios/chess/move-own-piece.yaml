name: No piece moves onto a friend
game: chess
covers: [chess.move.own-piece]
steps:
  - reject: {move: [g1e2, a1a2, c1d2, d1d2, e1e2], because: chess.move.own-piece}
  - play: Nf3
  - reject: {move: [g8e7, h8h7, f8g7, d8c8, e8f7], because: chess.move.own-piece}
