name: SAN is read for a piece whose twin is pinned
game: chess
covers: [chess.san.read-disambiguation]
steps:
  - play: e4 e6 d4 a6 Nc3 Bb4
  - parse: {Ne2: g1e2}
  - play: Ne2
