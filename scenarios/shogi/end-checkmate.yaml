name: A dropped bishop mates, and nothing more is played
game: shogi
covers: [shogi.end.checkmate, shogi.end.final, shogi.drop.other-mates]
steps:
  - play: 7g7f 5a6b 7i6h 6c6d 8h3c 6b6c 3c7g 6c5d 7g2b+ 5d6e 2b2a 6e7f 6h7g 7f8g
  - expect:
      outcome: null
  - play: B*9f
  - expect:
      check: true
      legal: []
      outcome: {winner: black, reason: checkmate}
  - reject: [8g9f, 1c1d, 1g1f]
