name: En passant does not answer a check that the double step discovered (White)
game: chess
covers: [chess.en-passant.king-safety]
start: {fen: 2b1k3/3p4/8/4P3/8/7K/8/8 b - - 0 1}
steps:
  - play: d5+
  - reject: {move: e5d6, because: chess.en-passant.king-safety}
  - expect:
      includes: [e5e6]
