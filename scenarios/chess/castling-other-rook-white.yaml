name: A promoted rook that leaves the far corner costs no right (White)
game: chess
covers: [chess.castling.rights]
start: {fen: 8/P7/7k/8/8/8/8/R3K2R b KQ - 0 1}
steps:
  - play: Kg6 a8=R Kg7 Rb8 Kg6
  - expect:
      includes: [e1c1, e1g1]
