name: A roll does not undo the draw
game: dice
covers: [dice.end.rolled]
start: {fen: 4k3/8/8/8/8/8/P7/4K3 w - - 100 90 PKK}
steps:
  - expect:
      outcome: {winner: null, reason: fifty_moves}
