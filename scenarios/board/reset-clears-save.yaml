name: The reset clears a save that was there to resume
game: chess
covers: [openchess.reset.clears-save]
steps:
  - play: e4
  - power: cycle
  - pieces: home
  - power: cycle
