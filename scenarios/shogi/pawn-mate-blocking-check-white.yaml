name: A pawn drop that blocks a check may still not mate (White)
game: shogi
covers: [shogi.drop.pawn-mate]
start: {fen: "9/9/9/9/7k1/9/4g4/9/r2BKN3 w p 1"}
steps:
  - expect:
      check: true
  - reject: {move: P*5h, because: shogi.drop.pawn-mate}
  - expect:
      includes: [P*4g, P*3f]
