name: A rook runs along ranks and files
game: shogi
covers: [shogi.move.rook]
steps:
  - play: 2g2f 8c8d 2f2e 8d8e
  - expect:
      includes: [2h2g, 2h2f, 2h1h, 2h3h, 2h7h]
  - play: 2h2f 8b8d
  - expect:
      includes: [2f9f, 2f1f, 2f2h]
  - reject: {move: [2f3e, 2f1e], because: shogi.move.rook}
