name: Undo never takes back the computer's opening move
game: shogi
covers: [shogi-practice.undo.exact]
practice: {seed: 4, side: white}
steps:
  - undo
  - expect:
      practice: {plies: 1}
  - decide
  - undo
  - expect:
      practice: {plies: 1}
  - undo
  - expect:
      practice: {plies: 1}
