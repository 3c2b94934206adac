name: Mate on the 100th halfmove wins (White)
game: chess
covers: [chess.end.checkmate, chess.claim.fifty-move]
start: {fen: 7k/8/6K1/8/8/8/8/R7 w - - 99 120}
steps:
  - play: Ra8#
  - expect:
      outcome: {winner: white, reason: checkmate}
      claims: []
