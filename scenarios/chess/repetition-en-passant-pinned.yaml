name: A double step that only a pinned pawn could answer sets nothing apart
game: chess
covers: [chess.repetition.en-passant]
steps:
  - play: e4 e5 f4 exf4 e5 Qe7 a3 d5 Nf3 Nc6 Ng1 Nb8 Nc3 Nh6 Nb1 Ng8
  - expect:
      claims: [threefold]
