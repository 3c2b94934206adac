name: SAN is written for checks and mates
game: chess
covers: [chess.san.check]
steps:
  - play: e4 e5 Bc4 Nc6 Qh5 Nf6
  - san: {h5e5: Qxe5+, c4f7: Bxf7+, h5f7: Qxf7#}
  - play: Qxf7#
