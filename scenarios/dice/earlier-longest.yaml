name: By the earlier rules a line that takes the king does not count
game: dice
covers: [dice.turn.longest]
revision: earlier
start: {fen: 8/Pk6/4K3/8/8/8/8/8 w - - 1 40 PPB}
steps:
  - expect:
      legal: [a7a8b a8b7, a7a8n, a7a8q, a7a8r]
