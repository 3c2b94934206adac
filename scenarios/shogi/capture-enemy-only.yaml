name: No piece takes one of its own side
game: shogi
covers: [shogi.capture.enemy-only]
steps:
  - reject: {move: [2h2g, 8i7g, 5i4i, 1i1g, 8h7g], because: shogi.capture.enemy-only}
  - play: 7g7f
  - reject: {move: [8b8c, 2a3c, 5a6a], because: shogi.capture.enemy-only}
