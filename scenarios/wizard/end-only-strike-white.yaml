name: A side whose only move is a strike is not stalemated (White)
game: wizard
covers: [wizard.end.power-moves]
start: {fen: 7b/8/8/8/7k/1p6/1Hp5/K7 w - - 0 1}
steps:
  - expect:
      legal: [b2b3]
      outcome: none
