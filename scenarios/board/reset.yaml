name: All 32 pieces at home open the menu and clear the save
game: chess
covers: [openchess.reset.gesture, openchess.reset.hold]
steps:
  - play: e4
  - pieces: home
  - power: cycle
