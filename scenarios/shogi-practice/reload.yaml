name: A reload returns to the same board and hands
game: shogi
covers: [shogi-practice.autosave.reload]
practice: {seed: 3, side: white, level: easy}
steps:
  - reload
  - decide: 25
  - reload
  - decide: 5
  - reload
