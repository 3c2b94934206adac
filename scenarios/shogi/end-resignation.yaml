name: A resignation ends the game
game: shogi
covers: [shogi.end.resignation, shogi.end.final]
steps:
  - play: 7g7f
  - resign: white
  - expect:
      outcome: {winner: black, reason: resignation}
  - reject: {move: 3c3d, because: shogi.end.final}
