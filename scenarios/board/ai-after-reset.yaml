name: A game against the AI starts afresh after a reset made with White's piece last
game: chess
covers: [openchess.reset.fresh]
board: easy
steps:
  - play: d4 e6
  - lift: e6
  - place: e7
  - lift: d4
  - place: d2
  - choose: ai
  - choose: easy
  - play: Nf3 d5
