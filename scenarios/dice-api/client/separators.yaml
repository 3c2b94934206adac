name: Events hold Unicode line separators
game: dice
covers: [dice-api.client.separators]
steps:
  - fault: unicode-separators
  - bot-moves: 1
  - requires: stream
  - bot-moves: 1
