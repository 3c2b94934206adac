name: A king may not castle next to the other king (White)
game: chess
covers: [chess.castling.into-check]
start: {fen: 8/8/8/8/8/8/1k6/R3K2R w KQ - 0 1}
steps:
  - reject: {move: e1c1, because: chess.castling.into-check}
  - expect:
      includes: [e1g1]
