name: En passant with the victim lifted before the pawn lands
game: chess
covers: [openchess.move.victim-first]
steps:
  - play: e4 a6 e5 d5
  - lift: e5 d5
  - place: d6
  - play: Qxd6
