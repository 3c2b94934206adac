name: The positions before a move that was taken back still count
game: shogi
covers: [shogi.undo.history]
steps:
  - play: 2h3h 8b7b 3h2h 7b8b 2h3h 8b7b 3h2h 7b8b 7g7f 3c3d
  - take-back: 2
  - play: 2h3h 8b7b 3h2h 7b8b
  - expect: {outcome: fourfold_repetition}
