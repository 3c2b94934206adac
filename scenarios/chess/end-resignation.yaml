name: A player who resigns loses, and no move follows
game: chess
covers: [chess.end.resignation, chess.end.final]
steps:
  - play: e4 e5
  - resign: white
  - expect:
      outcome: {winner: black, reason: resignation}
  - reject: {move: g1f3, because: chess.end.final}
