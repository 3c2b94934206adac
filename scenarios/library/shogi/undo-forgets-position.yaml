name: A position that was taken back does not count
game: shogi
covers: [shogi.undo.history]
steps:
  - play: 2h3h 8b7b 3h2h 7b8b 2h3h 8b7b 3h2h 7b8b
  - take-back
  - play: 7b8b
  - take-back
  - play: 7b8b
  - expect: {outcome: none}
  - play: 2h3h 8b7b 3h2h 7b8b
  - expect: {outcome: fourfold_repetition}
