name: A pawn drop that blocks a check may still not mate (Black)
game: shogi
covers: [shogi.drop.pawn-mate]
start: {fen: "3nkb2R/9/4G4/9/1K7/9/9/9/9 b P 1"}
steps:
  - expect:
      check: true
  - reject: {move: P*5b, because: shogi.drop.pawn-mate}
  - expect:
      includes: [P*6c, P*7d]
