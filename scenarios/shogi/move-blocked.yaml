name: Rooks, bishops and lances stop at the first piece
game: shogi
covers: [shogi.move.blocked]
steps:
  - reject: {move: [2h2f, 2h9h, 8h6f, 1i1f], because: shogi.move.blocked}
  - play: 7g7f
  - reject: {move: [8b8d, 2b4d, 9a9d], because: shogi.move.blocked}
  - play: 1c1d
  - reject: {move: 8h2b, because: shogi.move.blocked}  # an enemy piece blocks too
