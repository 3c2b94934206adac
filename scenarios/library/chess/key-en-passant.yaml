name: A legal en passant is part of the key
game: chess
covers: [chess.key.distinct]
steps:
  - play: e4 a6 e5 d5 Nf3 Nc6 Ng1 Nb8
