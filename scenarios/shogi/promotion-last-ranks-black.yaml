name: Only pieces that would be stuck must promote (Black)
game: shogi
covers: [shogi.promotion.forced, shogi.promotion.optional, shogi.promotion.leaving, shogi.promotion.pieces]
start: {fen: "9/4S2+P1/L5S2/2N5K/5R3/9/9/9/k8 b - 1"}
steps:
  - expect:
      includes: [7d8b+, 7d6b+, 9c9a+, 9c9b, 5b5a, 5b5a+, 3c2d+, 3c2d, 4e4a, 4e4a+]
  - reject: {move: [7d8b, 7d6b, 9c9a], because: shogi.promotion.forced}
  - reject: {move: [1d1c+, 2b2a+], because: shogi.promotion.pieces}
  - play: 5b5a 9i9h 7d8b+
