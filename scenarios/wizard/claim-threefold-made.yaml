name: A claim of repetition draws the game
game: wizard
covers: [wizard.claim.threefold]
steps:
  - play: e3 e6 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8
  - claim-draw
  - expect:
      outcome: {winner: null, reason: threefold_repetition}
