name: A pawn is dropped only on a file without one of the player's own
game: shogi
covers: [shogi.drop.nifu]
steps:
  - play: 2g2f 8c8d 2f2e 8d8e 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f
  - expect:
      includes: [P*2c, P*8g]  # both files were freed by a capture
  - reject: {move: [P*1e, P*3d, P*4b, P*5e, P*6h, P*7h, P*9d], because: shogi.drop.nifu}
  - play: P*8g 8f8b
  - reject: {move: P*8e, because: shogi.drop.nifu}
  - play: 2d2h P*2c
  - expect:
      includes: [P*2d]  # White's pawn does not count
  - play: 1g1f
  - expect:
      includes: [P*8f]
  - reject: {move: [P*2e, P*1e, P*5h, P*9b], because: shogi.drop.nifu}
