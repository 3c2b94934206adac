name: Occurrences count however far apart, and with like pieces exchanged
game: chess
covers: [chess.claim.threefold]
steps:
  - play: e3 e6 Nc3 Nc6 Nce2 Nb8 Nf3 Nc6 Ng3 Nb8 Nd4 Nc6 Nb5 Nb8 Na3 Nc6 Ne2 Nb8 Ng1 Na6 Nb1 Nb8
  - expect:
      claims: []
  - play: Be2 Be7 Bd3 Bd6 Bf1 Bf8
  - expect:
      claims: [threefold]
