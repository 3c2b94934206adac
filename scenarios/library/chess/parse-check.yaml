name: SAN is read for checks and mates
game: chess
covers: [chess.san.read]
steps:
  - play: e4 e5 Bc4 Nc6 Qh5 Nf6
  - parse: {Qxe5+: h5e5, Bxf7+: c4f7, Qxf7#: h5f7}
  - play: Qxf7#
