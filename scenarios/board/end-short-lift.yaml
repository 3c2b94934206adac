name: A lift of one second stops the fireworks, whenever it comes
game: chess
covers: [openchess.end.lift]
steps:
  - play: f3 e5 g4 Qh4#
  - sweep: {over: 5s, phases: 5}
  - lift: {square: h4, for: 1s}
