name: A die for a knight forces the pawn to become one (White)
game: dice
covers: [dice.promotion.moves-on, dice.turn.longest]
start: {fen: 8/P7/8/8/8/7k/8/4K3 w - - 0 1 PNR}
steps:
  - expect:
      includes: [a7a8n a8b6, a7a8r a8a1]
  - reject: {move: [a7a8q, a7a8b], because: dice.turn.longest}
