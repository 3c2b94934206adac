name: A capture on the 150th halfmove keeps the game going (White)
game: chess
covers: [chess.end.seventy-five-moves]
start: {fen: n3k3/8/8/8/8/8/8/R3K3 w - - 149 120}
steps:
  - play: Rxa8+
  - expect:
      outcome: none
