name: The third occurrence may be claimed
game: wizard
covers: [wizard.claim.threefold, wizard.end.only]
steps:
  - play: e3 e6 Nf3 Nf6 Ng1 Ng8
  - expect:
      claims: []
  - play: Nc3 Nc6 Nb1 Nb8
  - expect:
      claims: [threefold]
      outcome: none
