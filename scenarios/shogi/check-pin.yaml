name: A pinned gold may only take the piece that pins it
game: shogi
covers: [shogi.check.pin]
steps:
  - play: 7g7f 3c3d 8h3c+ 4a4b 1g1f
  - reject: {move: [4b3b, 4b5b, 4b4a], because: shogi.check.pin}
  - play: 4b3c
