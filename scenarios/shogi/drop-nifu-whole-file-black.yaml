name: Nifu looks at the whole file, and only bars pawns (Black)
game: shogi
covers: [shogi.drop.nifu]
start: {fen: "4k4/P8/9/9/9/9/9/9/4K3P b LP 1"}
steps:
  - reject: {move: [P*9i, P*1b], because: shogi.drop.nifu}
  - expect:
      includes: [L*9e, L*1e, P*2b, P*8i]
