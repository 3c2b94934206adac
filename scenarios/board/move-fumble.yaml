name: The game goes on after two pieces were lifted by mistake
game: chess
covers: [openchess.move.recover]
steps:
  - play: e4 e5
  - lift: g1 b1
  - place: b1 g1
  - play: Nf3
