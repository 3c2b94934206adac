name: A position in which en passant was legal does not come again
game: chess
covers: [chess.repetition.en-passant]
steps:
  - play: e4 a6 e5 d5 Nf3 Nc6 Ng1 Nb8 Nc3 Nh6 Nb1 Ng8
  - expect:
      claims: []
  - play: Nh3 Nd7 Ng1 Nb8
  - expect:
      claims: [threefold]
