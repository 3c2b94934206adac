name: A cut during a save leaves the old game or the new
game: chess
covers: [openchess.save.atomic]
steps:
  - play: e4 e5
  - power: {cut-in-save: 0}
  - play: Nf3
  - power: {cut-in-save: 20}
  - play: Nc6
  - power: {cut-in-save: 60}
  - play: Bb5
  - power: {cut-in-save: 100000}
  - play: a6 Bxc6
