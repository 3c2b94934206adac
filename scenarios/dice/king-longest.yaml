name: A line that takes the king counts toward the longest turn
game: dice
covers: [dice.king.longest]
start: {fen: 8/Pk6/4K3/8/8/8/8/8 w - - 1 40 PPB}
steps:
  - expect:
      legal: [a7a8b a8b7]
  - reject: {move: [a7a8q, a7a8r, a7a8n], because: dice.king.longest}
