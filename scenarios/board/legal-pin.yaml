name: A pinned piece keeps to its line
game: chess
covers: [openchess.legal.pin]
steps:
  - play: d4 e6 Bd2 Bb4
  - reject: d2e3
  - play: Nc3 Nf6 e3 Bxc3 Qe2 Bb4 Bc3 d6 a3 Nc6 Qb5
  - reject: c6e5
