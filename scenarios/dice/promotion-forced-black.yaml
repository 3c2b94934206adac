name: A die for a knight forces the pawn to become one (Black)
game: dice
covers: [dice.promotion.moves-on, dice.turn.longest]
start: {fen: 4k3/8/7K/8/8/8/p7/8 b - - 0 1 pnr}
steps:
  - expect:
      includes: [a2a1n a1b3, a2a1r a1a8]
  - reject: {move: [a2a1q, a2a1b], because: dice.turn.longest}
