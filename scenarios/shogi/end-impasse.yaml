name: Both kings in the far camp, one with points to spare, play on
game: shogi
covers: [shogi.end.no-other]
start: {fen: "RB2K1GGS/S8/PPPP5/9/9/9/9/9/4k4 b RB 1"}
steps:
  - play: 5a5b 5i5h
  - expect:
      outcome: null
