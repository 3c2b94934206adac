name: A king may not retreat along the checker's line, meet the other king, or take a guarded piece (Black)
game: shogi
covers: [shogi.check.king-step]
start: {fen: "9/9/4k4/9/r3K4/4p4/9/9/4+r4 b - 1"}
steps:
  - expect:
      legal: [5e4f, 5e6f]
  - reject: {move: [5e4e, 5e5d, 5e5f], because: shogi.check.king-step}
