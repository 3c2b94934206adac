name: A pawn steps off the bishop's line and uncovers check
game: shogi
covers: [shogi.check.discovered]
steps:
  - play: 7g7f 5a4b 6g6f 3c3d 1g1f 4b3c 6f6e
  - expect:
      check: true
  - reject: {move: 1c1d, because: shogi.check.evade}
