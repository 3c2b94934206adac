name: SAN is read for like pieces, by file and by rank
game: chess
covers: [chess.san.read-disambiguation]
start: 6k1/8/7r/R7/7r/p4N2/8/RNK5 w - - 0 1
steps:
  - parse: {Nbd2: b1d2, Nfd2: f3d2, R1xa3: a1a3, R5xa3: a5a3, Nd4: f3d4}
  - play: Nbd2
  - parse: {R6h5: h6h5, R4h5: h4h5}
  - play: R6h5
