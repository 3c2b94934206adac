name: It is stalemate when the only other piece is pinned (Black)
game: chess
covers: [chess.end.stalemate]
start: {fen: 7r/8/8/8/8/1k6/8/KB6 b - - 0 1}
steps:
  - play: Rh1
  - expect:
      outcome: {winner: null, reason: stalemate}
