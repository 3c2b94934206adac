name: A position that was taken back does not count
game: chess
covers: [chess.undo.history]
steps:
  - play: Nf3 Nf6 Ng1 Ng8
  - take-back
  - play: Ng8
  - take-back
  - play: Ng8
  - expect: {claims: []}
  - play: Nf3 Nf6 Ng1 Ng8
  - expect: {claims: [threefold]}
  - take-back: 2
  - play: d4
  - expect: {claims: []}
