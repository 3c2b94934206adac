name: The Daily and Practice are saved apart
game: shogi
covers: [shogi-practice.daily.autosave]
practice: {seed: 1}
steps:
  - decide: 3
  - daily: 2026-03-01
  - decide: 5
  - resume
  - decide
  - daily: 2026-03-01
  - decide
