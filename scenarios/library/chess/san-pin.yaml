name: SAN is written for a piece whose twin is pinned
game: chess
covers: [chess.san.pin]
steps:
  - play: e4 e6 d4 a6 Nc3 Bb4
  - san: {g1e2: Ne2}
  - play: Ne2
