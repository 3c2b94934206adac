name: A position can repeat through captures and drops
game: shogi
covers: [shogi.repetition.fourfold]
start: {fen: "4k3r/9/9/9/9/9/9/9/R3K4 b P 1"}
steps:
  - play: P*1e 1a1e 9i9h P*9e 9h9e 1e1b 9e9i 1b1a
  - play: P*1e 1a1e 9i9h P*9e 9h9e 1e1b 9e9i 1b1a
  - expect:
      outcome: null
  - play: P*1e 1a1e 9i9h P*9e 9h9e 1e1b 9e9i 1b1a
  - expect:
      outcome: {winner: null, reason: fourfold_repetition}
