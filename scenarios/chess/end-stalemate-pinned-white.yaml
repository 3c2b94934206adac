name: It is stalemate when the only other piece is pinned (White)
game: chess
covers: [chess.end.stalemate]
start: {fen: kb6/8/1K6/8/8/8/8/7R w - - 0 1}
steps:
  - play: Rh8
  - expect:
      outcome: {winner: null, reason: stalemate}
