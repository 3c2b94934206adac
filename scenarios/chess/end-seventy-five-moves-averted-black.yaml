name: A capture on the 150th halfmove keeps the game going (Black)
game: chess
covers: [chess.end.seventy-five-moves]
start: {fen: r3k3/8/8/8/8/8/8/N3K3 b - - 149 120}
steps:
  - play: Rxa1+
  - expect:
      outcome: none
