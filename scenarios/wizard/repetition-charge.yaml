name: The same board with another charge is another position
game: wizard
covers: [wizard.repetition.key]
steps:
  - play: c4 e6 Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Nb1 Nb8
  - expect:
      claims: []
  - play: Nh3 Nh6 Ng1 Ng8
  - expect:
      claims: [threefold]
