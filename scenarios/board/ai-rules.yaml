name: Illegal moves are refused against the AI
game: chess
covers: [openchess.ai.rules]
board: easy
steps:
  - play: d4 e6 Bd2 Bb4
  - reject: [d2e3, g1g3, a7a6]
  - lift: g1
  - place: g1
  - play: Nf3 Nf6
