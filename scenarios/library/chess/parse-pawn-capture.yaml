name: A square alone does not name a pawn's capture
game: chess
covers: [chess.san.read-illegal]
steps:
  - play: c4 d5
  - parse: {d5: illegal}
  - play: e4
  - parse: {c4: illegal, e4: illegal}
