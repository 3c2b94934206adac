name: The fifth occurrence draws by itself
game: wizard
covers: [wizard.end.fivefold]
steps:
  - play: e3 e6 Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Nb1 Nb8 Nh3 Nh6 Ng1 Ng8
  - expect:
      outcome: none
  - play: Na3 Na6 Nb1 Nb8
  - expect:
      outcome: {winner: null, reason: fivefold_repetition}
