name: Each promoted piece gains its new steps, and a minor piece loses its old ones (Black)
game: shogi
covers: [shogi.promoted.gold, shogi.promoted.dragon, shogi.promoted.horse]
start: {fen: "4k4/9/9/9/1+S2+N2+L1/9/9/1+R5+B1/4K4 b - 1"}
steps:
  - expect:
      includes: [8e9d, 8e8d, 8e7d, 8e9e, 8e7e, 8e8f, 5e6d, 5e5d, 5e4d, 5e6e, 5e4e, 5e5f, 2e3d, 2e2d, 2e1d, 2e3e, 2e1e, 2e2f]
  - reject: {move: [8e9f, 8e7f, 5e4c, 5e6c, 2e2c], because: shogi.promoted.gold}
  - reject: {move: 8h6f, because: shogi.promoted.dragon}
  - reject: {move: 2h2f, because: shogi.promoted.horse}
  - play: 8h7g 5a5b 2h2g
