name: A FEN is loaded with its side, rights, en-passant square and counters
game: chess
covers: [chess.setup.fen]
start: {fen: r3k2r/8/8/8/3pP3/8/8/R3K2R b Kq e3 0 37}
steps:
  - expect:
      fen: r3k2r/8/8/8/3pP3/8/8/R3K2R b Kq e3 0 37
      includes: [d4e3, e8c8]
      excludes: [e8g8]
  - play: Rh7
  - expect:
      includes: [e1g1]
      excludes: [e1c1]
