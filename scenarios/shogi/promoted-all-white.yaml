name: Each promoted piece gains its new steps, and a minor piece loses its old ones (White)
game: shogi
covers: [shogi.promoted.gold, shogi.promoted.dragon, shogi.promoted.horse]
start: {fen: "4k4/1+b5+r1/9/9/1+l2+n2+s1/9/9/9/4K4 w - 1"}
steps:
  - expect:
      includes: [2e1f, 2e2f, 2e3f, 2e1e, 2e3e, 2e2d, 5e4f, 5e5f, 5e6f, 5e4e, 5e6e, 5e5d, 8e7f, 8e8f, 8e9f, 8e7e, 8e9e, 8e8d]
  - reject: {move: [2e1d, 2e3d, 5e6g, 5e4g, 8e8g], because: shogi.promoted.gold}
  - reject: {move: 2b4d, because: shogi.promoted.dragon}
  - reject: {move: 8b8d, because: shogi.promoted.horse}
  - play: 2b3c 5i5h 8b8c
