name: A dead sensor keeps the menu shut
game: chess
covers: [openchess.setup.complete, openchess.setup.glow]
board: off
steps:
  - stuck: {d7: off}
  - power: on
  - wait: 10s
  - stuck: {d7: free}
