name: A draw could be claimed
game: wizard
covers: [wizard-api.client.plays-on, wizard-api.client.rematch]
# The king can only go between h1 and g1, past a threefold repetition and the fiftieth move.
start: k4r2/8/8/8/8/7p/7P/7K w - - 93 61
steps:
  - bot-moves: 1
  - play: a8b8 b8a8 a8b8 b8a8 a8b8
  - bot-moves: 1
  - play: f8f1
  - wait: 6s
