name: A pinned pawn advances along a file, and captures along a diagonal (White)
game: chess
covers: [chess.check.pin]
start: {fen: 4r2k/8/8/8/8/2b2p2/3PP3/4K3 w - - 0 1}
steps:
  - expect:
      includes: [e2e3, e2e4, d2c3]
  - reject: {move: [e2f3, d2d3, d2d4], because: chess.check.pin}
