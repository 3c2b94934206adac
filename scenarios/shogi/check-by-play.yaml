name: A check lasts until the checker is captured
game: shogi
covers: [shogi.check.attack]
steps:
  - play: 7g7f 3c3d
  - expect:
      check: false
  - play: 8h3c+
  - expect:
      check: true
  - play: 2b3c
  - expect:
      check: false
