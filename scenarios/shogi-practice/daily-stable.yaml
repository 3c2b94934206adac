name: A date's Daily is the same for everyone, and each date has its own
game: shogi
covers: [shogi-practice.daily.stable, shogi-practice.daily.seed]
practice: {seed: 1, side: black}
steps:
  - daily: 2026-03-01
  - daily: 2026-03-02
  - daily: 2026-03-03
  - daily: 2026-03-04
  - daily: 2026-03-05
  - daily: 2026-03-06
  - decide: 5
  - practice: {seed: 2, side: white, new-process: true}
  - daily: 2026-03-01
  - daily: 2026-03-02
  - daily: 2026-03-03
  - daily: 2026-03-04
  - daily: 2026-03-05
  - daily: 2026-03-06
  - decide: 5
