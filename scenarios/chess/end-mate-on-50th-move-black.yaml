name: Mate on the 100th halfmove wins (Black)
game: chess
covers: [chess.end.checkmate, chess.claim.fifty-move]
start: {fen: r7/8/8/8/8/6k1/8/7K b - - 99 120}
steps:
  - play: Ra1#
  - expect:
      outcome: {winner: black, reason: checkmate}
      claims: []
