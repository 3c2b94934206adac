name: A position has one key by any route
game: shogi
covers: [shogi.key.equal]
steps:
  - play: 2h3h 8b7b 3h2h 7b8b 7g7f 3c3d 8h2b+ 3a2b B*4e B*6e 4e3d 6e7f 3d2c+ 2b2c
