name: A game goes on after its mate is taken back
game: chess
covers: [chess.undo.position]
steps:
  - play: f3 e5 g4 Qh4#
  - take-back
  - expect: {outcome: none}
  - play: d5
  - take-back: 4
  - play: d4 d5
