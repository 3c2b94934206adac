name: In check, a player may run, capture or block, and nothing else
game: shogi
covers: [shogi.check.evade]
steps:
  - play: 7g7f 3c3d 8h3c+
  - expect:
      legal: [5a5b, 5a6b, 2b3c, 2a3c, 4a4b, 3a4b, 8b4b]
  - reject: {move: [1c1d, 4a3b], because: shogi.check.evade}
