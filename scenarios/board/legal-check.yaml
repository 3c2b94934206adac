name: A check must be answered, and a king keeps out of it
game: chess
covers: [openchess.legal.king-safety]
steps:
  - play: e4 f5 Qh5+
  - reject: [a7a6, e8f7, g7g5]
  - play: g6 Bc4
  - reject: e8f7
