name: A drop answers a check only by blocking it
game: shogi
covers: [shogi.check.drop]
steps:
  - play: 7g7f 3c3d 8h2b+ 3a2b B*3c
  - reject: {move: [B*5e, B*5b], because: shogi.check.drop}
  - play: B*4b
  - expect:
      check: false
