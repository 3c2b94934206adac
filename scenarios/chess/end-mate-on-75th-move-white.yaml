name: Mate on the 150th halfmove wins (White)
game: chess
covers: [chess.end.checkmate, chess.end.seventy-five-moves]
start: {fen: 7k/8/6K1/8/8/8/8/R7 w - - 149 120}
steps:
  - play: Ra8#
  - expect:
      outcome: {winner: white, reason: checkmate}
