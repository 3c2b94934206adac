name: A horse is a bishop that also steps straight
game: shogi
covers: [shogi.promoted.horse]
steps:
  - play: 7g7f 3c3d 8h2b+ 1c1d 2b5e 1d1e
  - expect:
      includes: [5e5d, 5e5f, 5e4e, 5e6e, 5e1a, 5e8h, 5e7c]
  - reject: {move: [5e3e, 5e5c], because: shogi.promoted.horse}
