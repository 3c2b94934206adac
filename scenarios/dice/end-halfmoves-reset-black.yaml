name: Only the clock at the end of the turn counts (Black)
game: dice
covers: [dice.end.halfmoves]
start: {fen: 4k3/p7/8/8/8/8/8/4K3 b - - 99 90 pkk}
steps:
  - play: e8e7 e7e6 a7a6
  - expect:
      outcome: none
