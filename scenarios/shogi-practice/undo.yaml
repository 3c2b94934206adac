name: Undo takes back the player's move and the computer's reply
game: shogi
covers: [shogi-practice.undo.exact, shogi-practice.undo.assisted]
practice: {seed: 4}
steps:
  - play: 7g7f
  - undo
  - expect:
      practice: {plies: 0}
  - play: 2g2f
  - decide
  - undo
  - expect:
      practice: {plies: 2}
