name: A claim may name the move that brings the third occurrence
game: chess
covers: [chess.claim.threefold]
steps:
  - play: e3 e6 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1
  - claim-draw: Ng8
  - expect:
      outcome: {winner: null, reason: threefold_repetition}
