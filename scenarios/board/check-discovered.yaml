name: A discovered check blinks too
game: chess
covers: [openchess.check.blink]
steps:
  - play: e4 e5 Nf3 Nf6 Nxe5 Nxe4 Qe2 Nf6 Nc6+ Be7
