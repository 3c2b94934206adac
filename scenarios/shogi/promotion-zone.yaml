name: The promotion zone is the far three ranks
game: shogi
covers: [shogi.promotion.zone]
steps:
  - play: 7g7f 3c3d
  - expect:
      includes: [8h3c+, 8h2b+]
  - reject: {move: [8h4d+, 2g2f+], because: shogi.promotion.zone}
  - play: 1g1f
  - expect:
      includes: [2b7g+, 2b8h+]
  - reject: {move: [2b6f+, 8c8d+], because: shogi.promotion.zone}
