name: Hard plays by the same rules
game: shogi
covers: [shogi-practice.level.rules, shogi-practice.ai.legal]
practice: {seed: 11, level: hard}
steps:
  - reject: [7g7e, 3c3d, P*5e, 7g7f+]
  - decide: 60
