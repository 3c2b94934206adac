name: A Practice result is not the Daily's
game: shogi
covers: [shogi-practice.daily.history, shogi-practice.daily.streak, shogi-practice.daily.separate]
practice: {seed: 1}
steps:
  - daily: 2026-03-01
  - decide
  - resume
  - decide
  - finish
  - daily: 2026-03-01
  - finish
