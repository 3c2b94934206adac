name: Sliding pieces stop at the first piece in their way
game: chess
covers: [chess.move.blocked]
steps:
  - reject: {move: [a1a3, c1e3, d1d3, d1h5], because: chess.move.blocked}
  - play: e4 e5 Qh5 Qh4
  - reject: {move: [h5h3, h5d5, h5e8], because: chess.move.blocked}
  - play: a3
  - reject: {move: [h4h6, h4d4, h8h6], because: chess.move.blocked}
