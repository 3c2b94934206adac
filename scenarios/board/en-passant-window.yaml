name: En passant lasts one move, and needs a double step
game: chess
covers: [openchess.en-passant.window]
steps:
  - play: e4 a6 e5 d5 a3 a5
  - reject: e5d6
  - play: b3 f6 c3 f5
  - reject: e5f6
