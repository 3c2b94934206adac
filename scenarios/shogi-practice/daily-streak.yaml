name: The streak grows across a new year, and a missed day ends it
game: shogi
covers: [shogi-practice.daily.history, shogi-practice.daily.streak, shogi-practice.daily.streak-counts, shogi-practice.daily.separate]
practice: {seed: 1}
steps:
  - daily: 2026-12-31
  - decide
  - finish
  - daily: 2026-12-31
  - finish
  - daily: 2027-01-01
  - decide
  - finish
  - daily: 2027-01-03
  - decide
  - finish
