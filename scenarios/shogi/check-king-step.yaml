name: A king does not walk into attack
game: shogi
covers: [shogi.check.king-step]
steps:
  - play: 7g7f 3c3d 8h3c+ 5a5b 1g1f
  - reject: {move: [5b4b, 5b5a], because: shogi.check.king-step}
  - expect:
      includes: [5b6b]
