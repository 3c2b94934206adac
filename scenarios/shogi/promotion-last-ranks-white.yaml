name: Only pieces that would be stuck must promote (White)
game: shogi
covers: [shogi.promotion.forced, shogi.promotion.optional, shogi.promotion.leaving, shogi.promotion.pieces]
start: {fen: "8K/9/9/9/3r5/k5n2/2s5l/1+p2s4/9 w - 1"}
steps:
  - expect:
      includes: [3f2h+, 3f4h+, 1g1i+, 1g1h, 5h5i, 5h5i+, 7g8f+, 7g8f, 6e6i, 6e6i+]
  - reject: {move: [3f2h, 3f4h, 1g1i], because: shogi.promotion.forced}
  - reject: {move: [9f9g+, 8h8i+], because: shogi.promotion.pieces}
  - play: 5h5i 1a1b 3f2h+
