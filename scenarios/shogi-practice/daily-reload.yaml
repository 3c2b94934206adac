name: A reload returns to the Daily
game: shogi
covers: [shogi-practice.autosave.reload]
practice: {seed: 1}
steps:
  - daily: 2026-03-01
  - decide: 3
  - reload
