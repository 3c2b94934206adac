name: Nifu looks at the whole file, and only bars pawns (White)
game: shogi
covers: [shogi.drop.nifu]
start: {fen: "p3k4/9/9/9/9/9/9/8p/4K4 w lp 1"}
steps:
  - reject: {move: [P*1a, P*9h], because: shogi.drop.nifu}
  - expect:
      includes: [L*1e, L*9e, P*8h, P*2a]
