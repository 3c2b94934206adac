name: The reset gesture leaves AI mode, and the difficulty is chosen afresh
game: chess
covers: [openchess.reset.gesture, openchess.difficulty.depth]
board: easy
steps:
  - play: e4 e5
  - pieces: home
  - choose: ai
  - choose: hard
  - play: d4 d5
