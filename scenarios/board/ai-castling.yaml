name: Both sides castle against the AI
game: chess
covers: [openchess.ai.signals, openchess.ai.rules, openchess.ai.position]
board: easy
steps:
  - play: e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O Re1 Re8
