name: A double step that no pawn can answer sets nothing apart
game: chess
covers: [chess.repetition.en-passant]
steps:
  - play: e4 e5 Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Nb1 Nb8
  - expect:
      claims: [threefold]
