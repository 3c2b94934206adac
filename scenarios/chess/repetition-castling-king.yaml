name: Rights count for repetition even while castling is blocked
game: chess
covers: [chess.repetition.castling]
steps:
  - play: e3 e6 Ke2 Nf6 Ke1 Ng8 Nf3 Nc6 Ng1 Nb8
  - expect:
      claims: []
  - play: Nc3 Nh6 Nb1 Ng8
  - expect:
      claims: [threefold]
