name: Castling rights are part of the key
game: chess
covers: [chess.key.distinct]
steps:
  - play: Nf3 Nf6 Rg1 Nc6 Rh1 Nb8 Nc3 Rg8 Nb1 Rh8
