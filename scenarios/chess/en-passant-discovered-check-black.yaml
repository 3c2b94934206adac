name: En passant does not answer a check that the double step discovered (Black)
game: chess
covers: [chess.en-passant.king-safety]
start: {fen: 8/8/7k/8/4p3/8/3P4/2B1K3 w - - 0 1}
steps:
  - play: d4+
  - reject: {move: e4d3, because: chess.en-passant.king-safety}
  - expect:
      includes: [e4e3]
