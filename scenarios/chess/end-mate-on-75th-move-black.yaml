name: Mate on the 150th halfmove wins (Black)
game: chess
covers: [chess.end.checkmate, chess.end.seventy-five-moves]
start: {fen: r7/8/8/8/8/6k1/8/7K b - - 149 120}
steps:
  - play: Ra1#
  - expect:
      outcome: {winner: black, reason: checkmate}
