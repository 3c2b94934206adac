name: A side whose only move is a strike is not stalemated (Black)
game: wizard
covers: [wizard.end.power-moves]
start: {fen: k7/1hP5/1P6/7K/8/8/8/7B b - - 0 1}
steps:
  - expect:
      legal: [b7b6]
      outcome: none
