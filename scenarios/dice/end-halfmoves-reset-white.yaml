name: Only the clock at the end of the turn counts (White)
game: dice
covers: [dice.end.halfmoves]
start: {fen: 4k3/8/8/8/8/8/P7/4K3 w - - 99 90 PKK}
steps:
  - play: e1e2 e2e3 a2a3
  - expect:
      outcome: none
