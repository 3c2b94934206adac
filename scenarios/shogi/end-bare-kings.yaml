name: Two bare kings play on
game: shogi
covers: [shogi.end.no-other]
start: {fen: "4k4/9/9/9/9/9/9/9/4K4 b - 1"}
steps:
  - play: 5i5h
  - expect:
      outcome: null
