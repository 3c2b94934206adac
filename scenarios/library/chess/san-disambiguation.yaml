name: SAN is written for like pieces, by file and by rank
game: chess
covers: [chess.san.disambiguation]
start: 6k1/8/7r/R7/7r/p4N2/8/RNK5 w - - 0 1
steps:
  - san: {b1d2: Nbd2, f3d2: Nfd2, a1a3: R1xa3, a5a3: R5xa3, f3d4: Nd4}
  - play: Nbd2
  - san: {h6h5: R6h5, h4h5: R4h5}
  - play: R6h5
