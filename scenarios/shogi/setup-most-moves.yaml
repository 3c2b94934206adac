name: The position with the most moves, and a hand of 17 pawns
game: shogi
covers: [shogi.setup.sfen, shogi.drop.from-hand]
start: {fen: "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1"}
steps:
  - expect:
      fen: R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1
      perft: {1: 593}
