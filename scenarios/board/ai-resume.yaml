name: A game against the AI resumes at its difficulty
game: chess
covers: [openchess.save.ai, openchess.save.resume]
board: hard
steps:
  - play: e4 e5
  - power: cycle
  - play: Nf3 Nc6
