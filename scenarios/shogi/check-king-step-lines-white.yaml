name: A king may not retreat along the checker's line, meet the other king, or take a guarded piece (White)
game: shogi
covers: [shogi.check.king-step]
start: {fen: "4+R4/9/9/4P4/4k3R/9/4K4/9/9 w - 1"}
steps:
  - expect:
      legal: [5e6d, 5e4d]
  - reject: {move: [5e6e, 5e5f, 5e5d], because: shogi.check.king-step}
