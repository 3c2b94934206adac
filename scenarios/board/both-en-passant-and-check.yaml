name: A capture en passant gives check
game: chess
covers: [openchess.check.blink, openchess.en-passant.complete]
steps:
  - play: e4 e6 e5 Qe7 d4 a6 Nc3 Qd8 a3 Ke7 a4 d5 exd6+ Kxd6
