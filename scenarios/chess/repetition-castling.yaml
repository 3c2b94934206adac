name: The same board with fewer castling rights is another position
game: chess
covers: [chess.repetition.castling]
steps:
  - play: Nf3 Nf6 Rg1 Rg8 Rh1 Rh8 Nc3 Nc6 Nb1 Nb8
  - expect:
      claims: []
  - play: Nd4 Nd5 Nf3 Nf6
  - expect:
      claims: [threefold]
